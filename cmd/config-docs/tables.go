package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/doccomment"
)

// collector gathers the comments of the types that a config may be made of.
type collector struct {
	*goPackage
	// byType holds the comments of each type that has been reached, by its name.
	byType map[string]map[string]string
	// open holds the aliases that are being looked through, since a package that doesn't compile may have a circle of them.
	open map[*goType]bool
	errs []error
}

// tables returns those of the structs that have json tags, of the types that have markers, and of all that these hold.
func (p *goPackage) tables() ([]table, error) {
	c := &collector{goPackage: p, byType: map[string]map[string]string{}, open: map[*goType]bool{}}
	names := slices.Sorted(maps.Keys(p.types))
	for _, name := range names {
		t := p.types[name]
		if p.takesMethods(t) && (hasJSONTag(p.underlying(t)) || doccomment.Markers(t.comment) != "") {
			c.addType(t)
		}
	}

	var tables []table
	for _, name := range names {
		if comments := c.byType[name]; len(comments) > 0 {
			tables = append(tables, table{receiver: receiverOf(p.types[name]), comments: comments})
		}
	}
	return tables, errors.Join(c.errs...)
}

func (c *collector) addType(t *goType) {
	if c.byType[t.Name.Name] != nil {
		return
	}
	comments := map[string]string{}
	c.byType[t.Name.Name] = comments
	c.put(comments, "", t.comment, t)
	c.addWithin(comments, "", c.underlying(t))
}

// addWithin adds what a type expression holds: the fields of a struct under a prefix, and named types in tables of their own.
// It returns the comment of a type in it that can have no method, such as an alias, for the field to take over.
func (c *collector) addWithin(comments map[string]string, prefix string, expression ast.Expr) (inherited string) {
	switch e := expression.(type) {
	case *ast.StructType:
		for _, field := range e.Fields.List {
			c.addField(comments, prefix, field)
		}
	case *ast.StarExpr:
		return c.addWithin(comments, prefix, e.X)
	case *ast.ArrayType:
		return c.addWithin(comments, prefix, e.Elt)
	case *ast.MapType:
		return c.addWithin(comments, prefix, e.Value)
	case *ast.IndexExpr:
		c.addWithin(comments, prefix, e.Index)
		return c.addWithin(comments, prefix, e.X)
	case *ast.IndexListExpr:
		for _, argument := range e.Indices {
			c.addWithin(comments, prefix, argument)
		}
		return c.addWithin(comments, prefix, e.X)
	case *ast.Ident:
		return c.addNamed(comments, prefix, c.types[e.Name])
	}
	return ""
}

// addNamed is addWithin for a type of the package, or for nil.
func (c *collector) addNamed(comments map[string]string, prefix string, t *goType) (inherited string) {
	if t == nil || c.open[t] {
		return ""
	}
	if c.takesMethods(t) {
		c.addType(t)
		return ""
	}
	c.open[t] = true
	defer delete(c.open, t)
	return withInherited(t.comment, c.addWithin(comments, prefix, t.Type))
}

func (c *collector) addField(comments map[string]string, prefix string, field *ast.Field) {
	if field.Tag != nil && strings.Contains(field.Tag.Value, `json:"-"`) {
		return
	}
	names := field.Names
	if names == nil {
		names = []*ast.Ident{nameOfEmbedded(field.Type)}
	}
	for _, name := range names {
		if !name.IsExported() && field.Names != nil {
			continue
		}
		inherited := c.addWithin(comments, prefix+name.Name+".", field.Type)
		own := cmp.Or(field.Doc.Text(), field.Comment.Text())
		c.put(comments, prefix+name.Name, withInherited(own, inherited), field)
	}
}

// put adds a comment, unless it tells a user nothing.
func (c *collector) put(comments map[string]string, key, comment string, at ast.Node) {
	if _, err := doccomment.Parse(comment); err != nil {
		c.errs = append(c.errs, fmt.Errorf("%s: %w", c.positions.Position(at.Pos()), err))
	}
	if trimmed := doccomment.Trim(comment); trimmed != "" {
		comments[key] = trimmed
	}
}

// withInherited adds the markers of another comment to one, and its prose too if that has none. Later markers win.
func withInherited(own, inherited string) string {
	if parsed, _ := doccomment.Parse(own); parsed.Text == "" && parsed.Deprecated == "" { // put reports its faults
		return inherited + "\n" + own
	}
	return doccomment.Markers(inherited) + own
}

// underlying follows a type's definition through the package's other types.
func (p *goPackage) underlying(t *goType) ast.Expr {
	expression := t.Type
	for range len(p.types) {
		name, isName := expression.(*ast.Ident)
		if !isName || p.types[name.Name] == nil {
			break
		}
		expression = p.types[name.Name].Type
	}
	return expression
}

// takesMethods is false for a type that is defined by one of another package too, since that may be an interface.
func (p *goPackage) takesMethods(t *goType) bool {
	if t.Assign.IsValid() {
		return false
	}
	switch e := p.underlying(t).(type) {
	case *ast.StructType, *ast.ArrayType, *ast.MapType:
		return true
	case *ast.Ident:
		return e.Name != "any" && e.Name != "error"
	}
	return false
}

func hasJSONTag(expression ast.Expr) bool {
	fields, isStruct := expression.(*ast.StructType)
	return isStruct && slices.ContainsFunc(fields.Fields.List, func(field *ast.Field) bool {
		return field.Tag != nil && strings.Contains(field.Tag.Value, `json:"`)
	})
}

func nameOfEmbedded(expression ast.Expr) *ast.Ident {
	switch e := expression.(type) {
	case *ast.StarExpr:
		return nameOfEmbedded(e.X)
	case *ast.IndexExpr:
		return nameOfEmbedded(e.X)
	case *ast.IndexListExpr:
		return nameOfEmbedded(e.X)
	case *ast.SelectorExpr:
		return e.Sel
	}
	return expression.(*ast.Ident) // the parser allows nothing else
}

func receiverOf(t *goType) string {
	if t.TypeParams == nil {
		return t.Name.Name
	}
	blanks := slices.Repeat([]string{"_"}, t.TypeParams.NumFields())
	return t.Name.Name + "[" + strings.Join(blanks, ", ") + "]"
}
