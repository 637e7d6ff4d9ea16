# What "explain", the schema and editors say of each key of .config-lint.yaml.
"": >-
  A project's settings for config-lint, so that CI, a commit hook and an editor agree. The nearest such file at or above a
  checked one applies.
kubernetesVersion: >-
  The release that files are judged for, such as 1.35, with or without quotes. --kubernetes-version wins over it, and so does
  a release that the checked file names itself; with none, the newest is used.
os: The system that the nodes run, for files that don't show it themselves. Windows has other defaults and rules than Linux.
select: Rules that are off unless you ask for them, such as hardening. --select replaces the list.
ignore: The codes of warnings that aren't to be reported, such as deprecated. --ignore replaces the list.
exclude: >-
  Patterns of files and folders, relative to this file, that a scan passes over. A file that is named on the command line is
  still checked.
overrides: Other settings for some of the files. Where several entries match a file, the later one wins.
overrides.paths: >-
  Patterns of the files that the entry is for, relative to this file. One that matches a folder covers all that is in it.
overrides.kubernetesVersion: The release that these files are judged for, in place of the one at the top.
overrides.os: The system that these files are for, in place of the one at the top.
overrides.select: The optional rules for these files. It replaces the earlier list, so [] turns them all off.
overrides.ignore: >-
  The codes of warnings that aren't reported in these files. It replaces the earlier list, so [] brings them all back.
stacks: >-
  Files that one component reads together, and that are therefore judged as one config. Checking any of them checks the whole
  stack, once.
stacks.config: The component's main file, as its --config would name it, but relative to this file.
stacks.configDir: The folder of drop-ins, which are files that are laid over the main one in the order of their names.
stacks.instanceConfig: A file with the values of one machine, which is laid over the main file and its drop-ins.
stacks.flags: The flags that the component is started with, such as --max-pods=50, one word in each item.
stacks.kind: The component's kind, as --kind takes it. It is needed if there is no config, or if that file holds several.
stacks.patches: >-
  Patterns of the files that a tool such as Talos merges, in the order in which it does. A stack that has them takes no other
  key.
hosts: >-
  Formats of your own that have a component's settings inside, such as a chart's values. A document belongs to an entry if it
  matches all that the entry gives of paths, apiVersion and kind.
hosts.paths: Patterns of the files that are in this format, relative to this file. Left out, any file may be.
hosts.apiVersion: The apiVersion that a document in this format has. Left out, any will do, or none.
hosts.kind: The kind that a document in this format has. Left out, any will do, or none.
hosts.release: Where the document names its release of Kubernetes, as keys with dots between them, such as cluster.version.
hosts.carries: >-
  The places in the document that hold settings. Each is judged as a part, so nothing is concluded from what it leaves out.
hosts.carries.path: >-
  The way to the settings, as keys with dots between them. A key with [] after it, as in pools[].kubelet, stands for each item
  of a list or entry of a map.
hosts.carries.component: Whose settings they are, as a component's name such as kube-apiserver, or a kind as --kind takes it.
hosts.carries.as: >-
  How the settings are written: as the fields of the component's config file, as its flags, or as its feature gates alone.
