//go:build probe && before34

package main

import (
	_ "unsafe" // for go:linkname

	"k8s.io/kubernetes/pkg/kubelet/apis/config"
)

//go:linkname loadFile k8s.io/kubernetes/cmd/kubelet/app.loadConfigFile
func loadFile(string) (*config.KubeletConfiguration, error)

//go:linkname readProviders k8s.io/kubernetes/pkg/credentialprovider/plugin.readCredentialProviderConfigFile
func readProviders(string) (*config.CredentialProviderConfig, error)
