package kubeadmrun

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

const (
	controllerManagerKubeconfig = "/etc/kubernetes/controller-manager.conf"
	schedulerKubeconfig         = "/etc/kubernetes/scheduler.conf"
)

// AddControlPlane adds the setup of each component of the control plane that has arguments.
func (r Run) AddControlPlane(args Args) {
	r.addProgram("kube-apiserver", APIServer, args[APIServer], r.apiServerFlags(args[APIServer]))
	r.addProgram("kube-controller-manager", ControllerManager, args[ControllerManager], r.controllerManagerFlags())
	r.addProgram("kube-scheduler", Scheduler, args[Scheduler], clientFlags(schedulerKubeconfig))
}

// addProgram lays the user's flags over kubeadm's own. One of the same name takes the place of kubeadm's.
func (r Run) addProgram(program, component string, args []Arg, own Object) {
	words := wordsOf(args)
	if len(words) == 0 {
		return
	}
	for _, arg := range args {
		delete(own, arg.Name)
	}
	lacksSubnets := component == ControllerManager && r.NetworkIsElsewhere
	r.add(check.Setup{
		Kind:     program,
		Flags:    append(check.FlagsOf(given(words[0].At, own)), words...),
		AllFlags: !r.Partial && !mayBeAny(args) && !lacksSubnets,
		Inspect:  r.reportUnmounted(component),
	})
}

func (r Run) apiServerFlags(args []Arg) Object {
	flags := Object{
		"allow-privileged":                   "true",
		"client-ca-file":                     r.certificate("ca.crt"),
		"enable-admission-plugins":           "NodeRestriction",
		"enable-bootstrap-token-auth":        "true",
		"kubelet-client-certificate":         r.certificate("apiserver-kubelet-client.crt"),
		"kubelet-client-key":                 r.certificate("apiserver-kubelet-client.key"),
		"kubelet-preferred-address-types":    "InternalIP,ExternalIP,Hostname",
		"proxy-client-cert-file":             r.certificate("front-proxy-client.crt"),
		"proxy-client-key-file":              r.certificate("front-proxy-client.key"),
		"requestheader-allowed-names":        "front-proxy-client",
		"requestheader-client-ca-file":       r.certificate("front-proxy-ca.crt"),
		"requestheader-extra-headers-prefix": "X-Remote-Extra-",
		"requestheader-group-headers":        "X-Remote-Group",
		"requestheader-username-headers":     "X-Remote-User",
		"secure-port":                        "6443",
		"service-account-issuer":             "https://kubernetes.default.svc." + r.dnsDomain(),
		"service-account-key-file":           r.certificate("sa.pub"),
		"service-account-signing-key-file":   r.certificate("sa.key"),
		"service-cluster-ip-range":           r.serviceSubnet(),
		"tls-cert-file":                      r.certificate("apiserver.crt"),
		"tls-private-key-file":               r.certificate("apiserver.key"),
	}
	if port := r.Init.Get("localAPIEndpoint", "bindPort").Text(); port != "" && port != "0" {
		flags["secure-port"] = port
	}
	if !has(args, "authorization-config") {
		flags["authorization-mode"] = "Node,RBAC"
	}
	if r.NetworkIsElsewhere {
		delete(flags, "service-cluster-ip-range")
	}
	r.addEtcdFlags(flags)
	return flags
}

func (r Run) addEtcdFlags(flags Object) {
	external := r.Cluster.Get("etcd", "external")
	var endpoints []string
	for _, endpoint := range external.Get("endpoints").Items() {
		endpoints = append(endpoints, endpoint.Text())
	}
	// An external etcd with no endpoints is filled in by a template or a controller.
	if len(endpoints) == 0 {
		flags["etcd-servers"] = "https://127.0.0.1:2379"
		flags["etcd-cafile"] = r.certificate("etcd/ca.crt")
		flags["etcd-certfile"] = r.certificate("apiserver-etcd-client.crt")
		flags["etcd-keyfile"] = r.certificate("apiserver-etcd-client.key")
		return
	}

	flags["etcd-servers"] = strings.Join(endpoints, ",")
	if authority := external.Get("caFile").Text(); authority != "" {
		flags["etcd-cafile"] = authority
	}
	certificate := external.Get("certFile").Text()
	key := external.Get("keyFile").Text()
	if certificate != "" && key != "" {
		flags["etcd-certfile"] = certificate
		flags["etcd-keyfile"] = key
	}
}

func (r Run) controllerManagerFlags() Object {
	flags := clientFlags(controllerManagerKubeconfig)
	flags["client-ca-file"] = r.certificate("ca.crt")
	flags["cluster-name"] = r.setting("kubernetes", "clusterName")
	flags["cluster-signing-cert-file"] = r.certificate("ca.crt")
	flags["cluster-signing-key-file"] = r.certificate("ca.key")
	flags["controllers"] = "*,bootstrapsigner,tokencleaner"
	flags["requestheader-client-ca-file"] = r.certificate("front-proxy-ca.crt")
	flags["root-ca-file"] = r.certificate("ca.crt")
	flags["service-account-private-key-file"] = r.certificate("sa.key")
	flags["use-service-account-credentials"] = "true"
	if r.podSubnet() != "" {
		flags["allocate-node-cidrs"] = "true"
		flags["cluster-cidr"] = r.podSubnet()
		flags["service-cluster-ip-range"] = r.serviceSubnet()
	}
	return flags
}

// clientFlags returns those that the controller manager and the scheduler share.
func clientFlags(kubeconfig string) Object {
	return Object{
		"authentication-kubeconfig": kubeconfig,
		"authorization-kubeconfig":  kubeconfig,
		"bind-address":              "127.0.0.1",
		"kubeconfig":                kubeconfig,
		"leader-elect":              "true",
	}
}
