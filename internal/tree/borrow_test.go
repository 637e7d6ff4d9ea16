package tree_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/tree"
)

func TestABorrowedFileHasNothingOfTheLastOne(t *testing.T) {
	texts := []string{
		"a: &x [1, 2]\na: *x\nb: !!binary aGk=\n", `{"a": "é", "a": [null, "\n"]}`, "", "a: [", "a: 1\n---\nb: 2\n",
		strings.Repeat("- x\n", 20000),
	}
	for _, first := range texts {
		for _, text := range texts[:len(texts)-1] {
			tree.Borrow("f", []byte(first), tree.Limits{}, func(*tree.File) {})
			tree.Borrow("f", []byte(text), tree.Limits{}, func(got *tree.File) {
				if want := tree.Parse("f", []byte(text), tree.Limits{}); !reflect.DeepEqual(got, want) {
					t.Errorf("%q after %.40q is not as Parse gives it", text, first)
				}
			})
		}
	}
}

func TestParseLeavesItsInputAlone(t *testing.T) {
	for _, text := range []string{`{"a": ["b", 1]}`, "a: [b, 1]\n"} {
		data := []byte(text)
		tree.Parse("f", data, tree.Limits{})
		if string(data) != text {
			t.Errorf("%q became %q", text, data)
		}
	}
}
