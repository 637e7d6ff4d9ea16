//go:build probe && !before34

package main

import (
	"context"
	_ "unsafe" // for go:linkname

	"k8s.io/kubernetes/pkg/kubelet/apis/config"
)

//go:linkname loadFile k8s.io/kubernetes/cmd/kubelet/app.loadConfigFile
func loadFile(context.Context, string) (*config.KubeletConfiguration, error)

//go:linkname readProviders k8s.io/kubernetes/pkg/credentialprovider/plugin.readCredentialProviderConfig
func readProviders(string) (*config.CredentialProviderConfig, string, error)
