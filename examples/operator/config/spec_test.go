package config_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/examples/operator/config"
)

func TestSpec(t *testing.T) { configtest.Spec(t, config.Spec(), configtest.Options{}) }
