package operator

import (
	"math"
	"strconv"
	"sync"

	uberzap "go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/componentconfig/componentconfig/operator/sections"
)

// controller-runtime and klog each have one logger for the process, so these are the process's too.
var (
	logLevel = uberzap.NewAtomicLevel()
	// klog's logger can't be replaced while any goroutine logs.
	redirectKlog sync.Once
)

// SetLogger gives controller-runtime a logger of the config's format and verbosity, and sends klog's lines there too,
// which are client-go's. The options are for all else about the logger. A nil section leaves logging to the program.
//
// controller-runtime keeps the first logger that a process gives it, so a later call changes only the verbosity.
func SetLogger(logging *sections.Logging, options zap.Options) {
	if logging == nil {
		return
	}
	setVerbosity(logging.Verbosity)
	options.Level = logLevel
	options.NewEncoder = newEncoder(logging.Format)
	log.SetLogger(zap.New(zap.UseFlagOptions(&options)))
	redirectKlog.Do(func() { klog.SetLoggerWithOptions(log.Log, klog.ContextualLogger(true)) })
}

func setVerbosity(verbosity int32) {
	if verbosity < 0 {
		logLevel.SetLevel(zapcore.ErrorLevel)
	} else {
		// zap's levels go down as verbosity goes up, and have eight bits.
		logLevel.SetLevel(zapcore.Level(-min(verbosity, math.MaxInt8)))
	}
	// klog.V has a threshold of its own, which setting any klog.Level changes. It refuses only what is no number.
	_ = new(klog.Level).Set(strconv.Itoa(int(verbosity)))
}

// newEncoder is in the form to which zap.New hands the program's choices, such as the format of times.
func newEncoder(format string) zap.NewEncoderFunc {
	return func(choices ...zap.EncoderConfigOption) zapcore.Encoder {
		config := uberzap.NewDevelopmentEncoderConfig()
		encoder := zapcore.NewConsoleEncoder
		if format == sections.JSONFormat {
			config = uberzap.NewProductionEncoderConfig()
			encoder = zapcore.NewJSONEncoder
		}
		for _, choose := range choices {
			choose(&config)
		}
		return encoder(config)
	}
}
