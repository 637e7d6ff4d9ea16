package sections

import (
	"errors"
	"strconv"
	"strings"
)

// zapLevel is controller-runtime's flag --zap-log-level, which here sets [Logging.Verbosity].
type zapLevel struct{ verbosity *int32 }

func (f zapLevel) String() string { return strconv.Itoa(int(*f.verbosity)) }
func (zapLevel) Type() string     { return "level" }

func (f zapLevel) Set(text string) error {
	switch strings.ToLower(text) {
	case "error", "panic":
		*f.verbosity = -1
	case "info":
		*f.verbosity = 0
	case "debug":
		*f.verbosity = 1
	default:
		number, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			return errors.New("expected error, info, debug or a number")
		}
		*f.verbosity = int32(number)
	}
	return nil
}

// zapEncoder is controller-runtime's flag --zap-encoder, which here sets [Logging.Format].
type zapEncoder struct{ format *string }

func (zapEncoder) Type() string { return "encoder" }

func (f zapEncoder) String() string {
	if *f.format == TextFormat {
		return "console"
	}
	return *f.format
}

func (f zapEncoder) Set(text string) error {
	switch strings.ToLower(text) {
	case "console":
		*f.format = TextFormat
	case "json":
		*f.format = JSONFormat
	default:
		return errors.New("expected console or json")
	}
	return nil
}
