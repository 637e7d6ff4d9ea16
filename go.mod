module github.com/componentconfig/componentconfig

go 1.26.0

require (
	github.com/go-json-experiment/json v1.27.2
	go.yaml.in/yaml/v2 v2.4.4
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/text v0.40.0
	sigs.k8s.io/yaml v1.6.0
)

require github.com/google/go-cmp v0.7.0 // indirect
