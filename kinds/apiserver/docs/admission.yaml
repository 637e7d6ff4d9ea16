"": The settings of the API server's admission plugins. --admission-control-config-file names the file.
plugins: >-
  Settings for admission plugins, which are read once when the API server starts. An entry doesn't turn its plugin on;
  --enable-admission-plugins does.
plugins.name: >-
  The plugin that gets the settings, in its exact letter case, such as PodSecurity. A misspelt name is passed over in silence,
  and so is a plugin's second entry.
plugins.configuration: The plugin's own config, written here with its own apiVersion and kind. It wins over path.
plugins.path: >-
  A file that holds the plugin's own config, relative to the folder of this one unless it is absolute. It is ignored if there
  is a configuration.
