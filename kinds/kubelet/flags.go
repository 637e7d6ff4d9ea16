package kubelet

import (
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	cliflag "k8s.io/component-base/cli/flag"
	logsapi "k8s.io/component-base/logs/api/v1"
	"k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// addFlags binds every flag of the release, so that a whole command line can be pasted.
func (k kubelet) addFlags(fs *pflag.FlagSet, c *config) {
	t := plan.For(reflect.TypeOf(c))
	for name, f := range k.Flags {
		if name == "config" || name == "config-dir" {
			continue
		}
		if field := t.Get(reflect.ValueOf(c), tree.ParsePath(f.Field)); f.Field != "" && field.IsValid() {
			bind(fs, name, f, plan.Allocate(field).Addr())
		} else {
			fs.String(name, "", "")
		}
		fs.Lookup(name).NoOptDefVal = f.NoValue
	}
}

func bind(fs *pflag.FlagSet, name string, f release.Flag, address reflect.Value) {
	if address.Elem().Kind() == reflect.String {
		address = address.Convert(reflect.TypeFor[*string]())
	}
	switch p := address.Interface().(type) {
	case *string:
		fs.StringVar(p, name, *p, "")
	case *bool:
		fs.BoolVar(p, name, *p, "")
	case *int32:
		fs.Int32Var(p, name, *p, "")
	case *int64:
		fs.Int64Var(p, name, *p, "")
	case *[]string:
		fs.StringSliceVar(p, name, *p, "")
	case *metav1.Duration:
		fs.DurationVar(&p.Duration, name, p.Duration, "")
	case *logsapi.TimeOrMetaDuration:
		fs.DurationVar(&p.Duration.Duration, name, p.Duration.Duration, "")
	case *logsapi.VerbosityLevel:
		fs.Var(logsapi.VerbosityLevelPflag(p), name, "")
	case *logsapi.VModuleConfiguration:
		fs.Var(logsapi.VModuleConfigurationPflag(p), name, "")
	case *resource.QuantityValue:
		fs.Var(p, name, "")
	case *map[string]bool:
		fs.Var(cliflag.NewMapStringBool(p), name, "")
	case *map[string][]string:
		fs.Var(cliflag.NewColonSeparatedMultimapStringString(p), name, "")
	case *map[string]string:
		if f.Separator == "<" {
			fs.Var(cliflag.NewLangleSeparatedMapStringString(p), name, "")
		} else {
			fs.Var(&cliflag.MapStringString{Map: p, NoSplit: f.NoSplit}, name, "")
		}
	case *[]corev1.Taint:
		fs.Var(list[corev1.Taint]{p, ",", true, parseTaint}, name, "")
	case *[]v1beta1.MemoryReservation:
		fs.Var(list[v1beta1.MemoryReservation]{p, ";", false, parseReservation}, name, "")
	default:
		fs.String(name, "", "")
	}
}

// list is a flag of several items. Unless it restarts, it adds to what it was given before.
type list[T any] struct {
	items     *[]T
	separator string
	restarts  bool
	parse     func(string) (T, error)
}

func (l list[T]) Type() string   { return "list" }
func (l list[T]) String() string { return "" }

func (l list[T]) Set(text string) error {
	if l.restarts {
		*l.items = nil
	}
	for word := range strings.SplitSeq(text, l.separator) {
		if text == "" {
			break
		}
		item, err := l.parse(word)
		if err != nil {
			return err
		}
		*l.items = append(*l.items, item)
	}
	return nil
}

func parseTaint(text string) (corev1.Taint, error) {
	pair, effect, _ := strings.Cut(text, ":")
	key, value, _ := strings.Cut(pair, "=")
	if effect == "" {
		return corev1.Taint{}, errors.New("a taint is written as key=value:Effect")
	}
	return corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)}, nil
}

func parseReservation(text string) (v1beta1.MemoryReservation, error) {
	node, limits, _ := strings.Cut(text, ":")
	id, err := strconv.ParseInt(node, 10, 32)
	out := v1beta1.MemoryReservation{NumaNode: int32(id), Limits: corev1.ResourceList{}}
	for limit := range strings.SplitSeq(limits, ",") {
		name, amount, _ := strings.Cut(limit, "=")
		quantity, amountErr := plan.ParseQuantity(amount)
		if out.Limits[corev1.ResourceName(name)] = quantity; err != nil || amountErr != nil {
			return out, errors.New("a reservation is written as 0:memory=1Gi,hugepages-1Gi=2Gi")
		}
	}
	return out, nil
}
