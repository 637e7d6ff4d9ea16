// Package sections holds the settings that every controller-runtime operator has, to embed in a versioned config of one's own:
//
//	type Configuration struct {
//		metav1.TypeMeta  `json:",inline"`
//		sections.Manager `json:",inline"`
//	}
//
// The field names are those that Kueue, JobSet and LeaderWorkerSet share. The package doesn't import
// controller-runtime, so a package of API types or a linter stays small. Package operator puts the settings into effect.
//
// +k8s:deepcopy-gen=package
package sections

//go:generate ../../scripts/deepcopy-gen .
//go:generate go run github.com/componentconfig/componentconfig/cmd/config-docs
