package v1beta2

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/componentconfig/componentconfig/operator/sections"
)

// Group is the first half of a file's apiVersion.
const Group = "operator.config.example.com"

// OperatorConfiguration is the operator's config.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type OperatorConfiguration struct {
	metav1.TypeMeta  `json:",inline"`
	sections.Manager `json:",inline"`

	// featureGates turns features on or off, by name.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`

	// greeting is what the operator writes into each ConfigMap that asks for it. It can change without a restart.
	// The default is "hello".
	Greeting string `json:"greeting,omitempty"`
}

// Default fills in what a file leaves unset.
func (c *OperatorConfiguration) Default() {
	c.SetDefaults("operator.example.com")
	c.ClientConnection.QPS = cmp.Or(c.ClientConnection.QPS, new(float32(50)))
	c.ClientConnection.Burst = cmp.Or(c.ClientConnection.Burst, new(int32(100)))
	c.Greeting = cmp.Or(c.Greeting, "hello")
}
