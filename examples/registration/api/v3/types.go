package v3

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
	// Doses are in the order given.
	Doses []Dose `json:"doses,omitempty"`
}

// Dose is one that was given.
type Dose struct {
	Vaccine string `json:"vaccine,omitempty"`
	Date    string `json:"date,omitempty"`
}

// AddToScheme registers this version.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: "vaccine.example.com", Version: "v3"}, &Registration{})
	return nil
}
