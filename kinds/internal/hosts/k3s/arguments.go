package k3s

import "github.com/componentconfig/componentconfig/check"

// AddArguments adds the setup of a component from a list that another tool passes on to k3s or RKE2, as it would a kubelet-arg.
func AddArguments(doc *check.Document, component string, list check.Value, release string) {
	option{component: component}.add(doc, argumentsOf(list), release, false)
}
