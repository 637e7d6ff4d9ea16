// Package commented is a kind whose types have doc comments and markers of every sort, for the tests of what reads those.
package commented

import (
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

//go:generate go run ../../../cmd/config-docs

// Cache keeps answers for a while.
//
// +k8s:deepcopy-gen=false
type Cache struct {
	metav1.TypeMeta `json:",inline"`
	Limits          `json:",inline"`
	*Extras         `json:",inline"`

	// Policy says which answer goes first once MaxItems
	// is reached:
	// - the oldest, or
	//   the least used
	// TODO: add a random one.
	// +optional
	// ---
	// This is for the maintainers.
	Policy Policy `json:"policy,omitempty"`
	// Fallbacks are tried in order.
	Fallbacks []Policy `json:"fallbacks,omitempty"`
	// ByTenant gives some tenants a policy of their own.
	ByTenant map[string]Policy `json:"byTenant,omitempty"`
	// Codec is read in any letter case.
	// +kubebuilder:validation:Enum=gzip;zstd
	Codec string `json:"codec,omitempty"`
	// Level is how much is logged.
	Level Level `json:"level,omitempty"`
	Tier  Tier  `json:"tier,omitempty"`
	// Wait is in nanoseconds.
	Wait *Nanoseconds `json:"wait,omitempty"`

	// Mirror is a second cache.
	Mirror *struct {
		// Weight counts only while the mirror is on.
		// +kubebuilder:validation:Minimum=1
		Weight *int `json:"weight,omitempty"`
		On     bool `json:"on,omitempty"` // On turns it on.
		// Lag counts unless the mirror is paused.
		// +kubebuilder:validation:Maximum=1
		Lag    int  `json:"lag,omitempty"`
		Paused bool `json:"paused,omitempty"`
	} `json:"mirror,omitempty"`
	Shards []Shard `json:"shards,omitempty"`
	// Selector picks the pods.
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// Token signs in.
	Token string `json:"token,omitempty" datapolicy:"token"`
	// Size was the limit.
	//
	// Deprecated: use maxItems.
	Size int `json:"size,omitempty"`
	// Banner has <b>markup</b>, a [link](x), *stars* and `a_b`.
	//
	// # injected: true
	Banner string `json:"banner,omitempty"`
}

// Limits are embedded.
type Limits struct {
	// MaxItems is how many answers are kept.
	// +kubebuilder:validation:Minimum=10
	// +kubebuilder:validation:Maximum=1000
	MaxItems int `json:"maxItems,omitempty"`
	// Port is 0 for none.
	// +kubebuilder:validation:Minimum=1024
	Port *int32 `json:"port,omitempty"`
	// Ratio is the share that is dropped at once.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +kubebuilder:validation:Maximum=1
	Ratio *float64 `json:"ratio,omitempty"`
	// Retries has a marker that nothing enforces.
	// +kubebuilder:validation:Maximum=5
	Retries int `json:"retries,omitempty"`
	// Memory is a quantity.
	// +kubebuilder:validation:Minimum=1
	Memory *resource.Quantity `json:"memory,omitempty"`
}

// Extras are embedded by a pointer.
type Extras struct {
	// Note is free text.
	Note string `json:"note,omitempty"`
}

// +kubebuilder:validation:Enum=Oldest;"Least used"

// Policy is a way to choose.
type Policy string

// Level is an alias.
// +kubebuilder:validation:Enum={1,2,3}
type Level = int

// Tier is where answers are kept.
// +enum
type Tier string

// The tiers.
const (
	Fast Tier = "Fast"
	Slow Tier = "Slow"
)

// Nanoseconds is defined by a type of another package.
// +kubebuilder:validation:Minimum=0
type Nanoseconds time.Duration

// Shard is a part of the cache.
type Shard struct {
	// Replicas is how many copies it has.
	// +kubebuilder:validation:Minimum=1
	Replicas int `json:"replicas,omitempty"`
	// Shards divide it further.
	Shards []Shard `json:"shards,omitempty"`
}
