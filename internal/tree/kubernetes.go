package tree

import (
	"errors"
	"io"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
)

// This file asks go-yaml v2, the parser that Kubernetes uses, for its verdict on a text.

// kubernetesError returns what Kubernetes' parser says of the syntax of the first few documents.
func kubernetesError(text string, documents int) error {
	decoder := yamlv2.NewDecoder(strings.NewReader(text))
	for range documents {
		err := decoder.Decode(new(unread))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unread is a document that is parsed and not decoded.
type unread struct{}

func (*unread) UnmarshalYAML(func(any) error) error { return nil }

// aliasesKubernetesIgnores is how many values aliases may bring before Kubernetes' parser starts to weigh them.
const aliasesKubernetesIgnores = 100

// kubernetesRefusesAliases reports whether Kubernetes finds that too much of the first document comes from aliases.
func kubernetesRefusesAliases(text string) bool {
	var document any
	err := yamlv2.Unmarshal([]byte(text), &document)
	return err != nil && strings.Contains(err.Error(), "excessive aliasing")
}
