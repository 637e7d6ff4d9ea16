package v2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Registration is a person's registration for a vaccine.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type Registration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RegistrationSpec `json:"spec"`
}

// RegistrationSpec says who registered, and when.
type RegistrationSpec struct {
	Name       string `json:"name,omitempty"`
	VerifiedID string `json:"verifiedID,omitempty"`
	// RegistrationDate is written as 2027-01-31.
	RegistrationDate string `json:"registrationDate,omitempty"`
	// Vaccine is that of the first dose.
	Vaccine string `json:"vaccine,omitempty"`
}

// The generated conversions add themselves to localSchemeBuilder.
var localSchemeBuilder runtime.SchemeBuilder

// AddToScheme registers this version.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: "vaccine.example.com", Version: "v2"}, &Registration{})
	return localSchemeBuilder.AddToScheme(scheme)
}
