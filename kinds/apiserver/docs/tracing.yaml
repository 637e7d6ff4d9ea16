"": Where the API server sends OpenTelemetry traces of its requests, and for how many. --tracing-config-file names the file.
"*": tracing
