package operator_test

import (
	"crypto/tls"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/internal/toy"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// mappings has each field of the sections, with a value for it and the option that must then have that value.
var mappings = []struct{ field, value, option, want string }{
	{field: "leaderElection.leaderElect", value: "false", option: "LeaderElection", want: "false"},
	{field: "leaderElection.leaseDuration", value: "1m", option: "LeaseDuration", want: "1m0s"},
	{field: "leaderElection.renewDeadline", value: "7s", option: "RenewDeadline", want: "7s"},
	{field: "leaderElection.retryPeriod", value: "3s", option: "RetryPeriod", want: "3s"},
	{field: "leaderElection.resourceLock", value: "other", option: "LeaderElectionResourceLock", want: "other"},
	{field: "leaderElection.resourceName", value: "a", option: "LeaderElectionID", want: "a"},
	{field: "leaderElection.resourceNamespace", value: "a", option: "LeaderElectionNamespace", want: "a"},
	{field: "metrics.bindAddress", value: `":1"`, option: "Metrics.BindAddress", want: ":1"},
	{field: "metrics.secure", value: "false", option: "Metrics.SecureServing", want: "false"},
	{field: "metrics.secure", value: "false", option: "Metrics.FilterProvider", want: "unset"},
	{field: "metrics.certDir", value: "a", option: "Metrics.CertDir", want: "a"},
	{field: "metrics.certName", value: "a", option: "Metrics.CertName", want: "a"},
	{field: "metrics.keyName", value: "a", option: "Metrics.KeyName", want: "a"},
	{field: "health.healthProbeBindAddress", value: `":1"`, option: "HealthProbeBindAddress", want: ":1"},
	{field: "health.readinessEndpointName", value: "/a", option: "ReadinessEndpointName", want: "/a"},
	{field: "health.livenessEndpointName", value: "/a", option: "LivenessEndpointName", want: "/a"},
	{field: "pprofBindAddress", value: `":1"`, option: "PprofBindAddress", want: ":1"},
	{field: "webhook.port", value: "1", option: "WebhookServer.Port", want: "1"},
	{field: "webhook.host", value: "a", option: "WebhookServer.Host", want: "a"},
	{field: "webhook.certDir", value: "a", option: "WebhookServer.CertDir", want: "a"},
	{field: "webhook.certName", value: "a", option: "WebhookServer.CertName", want: "a"},
	{field: "webhook.keyName", value: "a", option: "WebhookServer.KeyName", want: "a"},
	{field: "webhook.clientCAName", value: "a", option: "WebhookServer.ClientCAName", want: "a"},
	{field: "tls.minVersion", value: "VersionTLS13", option: "Metrics.TLSOpts", want: "772 [] [] [http/1.1]"},
	{field: "tls.cipherSuites", value: "[TLS_AES_128_GCM_SHA256]", option: "WebhookServer.TLSOpts", want: "0 [4865] [] [http/1.1]"},
	{field: "tls.curvePreferences", value: "[29]", option: "Metrics.TLSOpts", want: "0 [] [X25519] [http/1.1]"},
	{field: "tls.enableHTTP2", value: "true", option: "WebhookServer.TLSOpts", want: "0 [] [] [h2]"},
	{field: "clientConnection.qps", value: "7", option: "connection.QPS", want: "7"},
	{field: "clientConnection.qps", value: "7", option: "LeaderElectionConfig", want: "set"},
	{field: "clientConnection.burst", value: "7", option: "connection.Burst", want: "7"},
	{field: "cache.namespaces", value: "[a, b]", option: "Cache.DefaultNamespaces", want: "[a b]"},
	{field: "cache.syncPeriod", value: "0s", option: "Cache.SyncPeriod", want: "0s"},
	{field: "controller.groupKindConcurrency", value: "{Pod: 2}", option: "Controller.GroupKindConcurrency", want: "map[Pod:2]"},
	{field: "controller.maxConcurrentReconciles", value: "2", option: "Controller.MaxConcurrentReconciles", want: "2"},
	{field: "controller.cacheSyncTimeout", value: "5m", option: "Controller.CacheSyncTimeout", want: "5m0s"},
	{field: "controller.cacheSyncTimeout", value: "3000000000", option: "Controller.CacheSyncTimeout", want: "3s"},
	{field: "controller.recoverPanic", value: "false", option: "Controller.RecoverPanic", want: "false"},
	{field: "gracefulShutdownTimeout", value: "0s", option: "GracefulShutdownTimeout", want: "0s"},
}

// leftOut has the options that no field sets, by the reason. Some are absent from the oldest controller-runtime.
var leftOut = map[string][]string{
	"it is code, which no file can hold": {
		"Scheme", "MapperProvider", "NewCache", "NewClient", "LeaderElectionResourceLockInterface", "BaseContext",
		"EventBroadcaster", "Metrics.ExtraHandlers", "Metrics.HandlerOpts", "Metrics.ListenConfig", "WebhookServer.WebhookMux",
		"Cache.HTTPClient", "Cache.Scheme", "Cache.Mapper", "Cache.DefaultTransform", "Cache.DefaultWatchErrorHandler",
		"Cache.ByObject", "Cache.NewInformer", "Client.HTTPClient", "Client.Scheme", "Client.Mapper", "Client.Cache",
	},
	"only the program's author knows whether its code is right with it": {
		"LeaderElectionReleaseOnCancel", "Cache.ReaderFailOnMissingInformer", "Cache.DefaultLabelSelector",
		"Cache.DefaultFieldSelector", "Cache.DefaultUnsafeDisableDeepCopy", "Cache.DefaultEnableWatchBookmarks",
		"Client.DryRun", "Client.FieldOwner", "Client.FieldValidation",
		"Controller.SkipNameValidation", "Controller.NeedLeaderElection", "Controller.UsePriorityQueue",
	},
	"its default is the logger that SetLogger sets": {"Logger", "Controller.Logger", "Client.Log"},
	"v0.21 lacks it, so it could not always work": {
		"LeaderElectionLabels", "Controller.EnableWarmup", "Controller.ReconciliationTimeout",
	},
}

func TestEachFieldReachesItsOption(t *testing.T) {
	defaults := optionsFor(t, "")
	for _, m := range mappings {
		body := m.field + ": " + m.value
		if section, name, isNested := strings.Cut(m.field, "."); isNested {
			body = fmt.Sprintf("%s: {%s: %s}", section, name, m.value)
		}
		if got := optionsFor(t, body)[m.option]; got != m.want {
			t.Errorf("%s: %s is %s, want %s", body, m.option, got, m.want)
		}
		if defaults[m.option] == m.want {
			t.Errorf("%s proves nothing, since %s is %s by default", body, m.option, m.want)
		}
	}
}

func TestEachFieldHasAMapping(t *testing.T) {
	// These are no options of the manager. TestLogging has them.
	mapped := map[string]bool{"logging.format": true, "logging.verbosity": true}
	for _, m := range mappings {
		mapped[m.field] = true
	}
	for _, path := range fieldsOf(reflect.TypeFor[sections.Manager]()) {
		if !mapped[path] {
			t.Errorf("%s is not in mappings", path)
		}
	}
}

// This fails when a new controller-runtime has a new option.
func TestEachOptionIsMappedOrLeftOut(t *testing.T) {
	listed := slices.Concat(slices.Collect(maps.Values(leftOut))...)
	for _, m := range mappings {
		listed = append(listed, m.option)
	}
	for option := range optionsFor(t, "") {
		if !slices.Contains(listed, option) {
			t.Errorf("the option %s is neither in mappings nor in leftOut", option)
		}
	}
}

// fieldsOf lists the paths of a section's values, as a file writes them.
func fieldsOf(section reflect.Type) []string {
	var paths []string
	for field := range section.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if inner.Kind() != reflect.Struct || inner.Name() == "Duration" {
			paths = append(paths, name)
			continue
		}
		for _, path := range fieldsOf(inner) {
			paths = append(paths, name+"."+path)
		}
	}
	return paths
}

// optionsFor applies a file, and returns every option of the manager as text, with the rate of the connection.
func optionsFor(t *testing.T, body string) map[string]string {
	t.Helper()
	// A lock of another kind is refused while election is on, and is to be passed on all the same.
	flags := ""
	if strings.Contains(body, "resourceLock") {
		flags = "--leader-elect=false"
	}
	var options manager.Options
	var connection rest.Config
	if err := operator.Apply(toy.MustLoad(t, body, flags).Sections(), &options, &connection); err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{"connection.QPS": fmt.Sprint(connection.QPS), "connection.Burst": fmt.Sprint(connection.Burst)}
	addOptions(texts, "", reflect.ValueOf(options))
	return texts
}

func addOptions(texts map[string]string, prefix string, options reflect.Value) {
	for field, value := range options.Fields() {
		if !field.IsExported() {
			continue
		}
		name := prefix + field.Name
		switch name {
		case "Metrics", "Cache", "Client", "Controller":
			addOptions(texts, name+".", value)
		case "WebhookServer":
			addOptions(texts, name+".", reflect.ValueOf(value.Interface().(*webhook.DefaultServer).Options))
		case "Cache.DefaultNamespaces":
			texts[name] = fmt.Sprint(sortedKeys(value))
		default:
			texts[name] = show(value)
		}
	}
}

func sortedKeys(m reflect.Value) []string {
	var keys []string
	for _, key := range m.MapKeys() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return keys
}

func show(value reflect.Value) string {
	if tlsOptions, ok := value.Interface().([]func(*tls.Config)); ok {
		config := &tls.Config{NextProtos: []string{"h2"}} // as both servers begin
		for _, option := range tlsOptions {
			option(config)
		}
		return fmt.Sprint(config.MinVersion, config.CipherSuites, config.CurvePreferences, config.NextProtos)
	}
	isReference := value.Kind() == reflect.Pointer || value.Kind() == reflect.Func
	switch {
	case !isReference:
		return fmt.Sprint(value)
	case value.IsNil():
		return "unset"
	case value.Kind() == reflect.Func || value.Elem().Kind() == reflect.Struct:
		return "set"
	}
	return fmt.Sprint(value.Elem())
}
