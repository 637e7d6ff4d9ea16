//go:build probe && before33

package main

import (
	_ "unsafe" // for go:linkname

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/kubelet/apis/config"
)

//go:linkname validateProviders k8s.io/kubernetes/pkg/credentialprovider/plugin.validateCredentialProviderConfig
func validateProviders(*config.CredentialProviderConfig) field.ErrorList
