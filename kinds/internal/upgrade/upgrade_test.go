package upgrade

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

func TestIsIdle(t *testing.T) {
	for _, c := range []struct {
		component, release string
		flag               check.Flag
		want               bool
	}{
		{component: release.Kubelet, release: "1.30", flag: check.Flag{Name: "cloud-config", Value: "/a"}},
		{component: release.Kubelet, release: "1.31", flag: check.Flag{Name: "cloud-config", Value: "/a"}, want: true},
		{component: release.ControllerManager, release: "1.31", flag: check.Flag{Name: "cloud-config", Value: "/a"}},
		{component: release.APIServer, release: "1.31", flag: check.Flag{Name: "cloud-provider", Value: "external"}, want: true},
		{component: release.APIServer, release: "1.31", flag: check.Flag{Name: "cloud-provider", Value: "gce"}},
		{component: release.APIServer, release: "1.31", flag: check.Flag{Name: "cloud-provider", Unknown: true}},
	} {
		if got := isIdle(c.component, c.release, c.flag); got != c.want {
			t.Errorf("%s %s --%s=%s: idle is %t", c.component, c.release, c.flag.Name, c.flag.Value, got)
		}
	}
}
