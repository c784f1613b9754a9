package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A spelling says how a program names the types of one Go package, which no OpenAPI document does.
type spelling struct {
	Path       string `json:"path"`
	APIVersion string `json:"apiVersion,omitempty"`
	// A struct is "key:type" for each field, and then ":Name" unless that is the key with a capital.
	// Any other type is "=type", and then "Name=value" for each of its constants. Spaces part them.
	// A type that reads its own JSON is left out.
	Types map[string]string `json:"types"`
}

// A declaration is what one package's source says of a type.
type declaration struct {
	file        *ast.File
	spec        *ast.TypeSpec
	constants   []string
	readsItself bool
}

// A speller records the types that the kinds reach.
type speller struct {
	w *workspace
	// By import path and name.
	declarations map[string]map[string]*declaration
	// By the name under which programs import them, such as appsv1.
	spellings map[string]*spelling
	err       error
}

func (w *workspace) spellings(packages []*apiPackage) (map[string]*spelling, error) {
	s := speller{w: w, declarations: map[string]map[string]*declaration{}, spellings: map[string]*spelling{}}
	for _, p := range packages {
		for name, each := range p.types {
			isKind := slices.ContainsFunc(each.fields, func(field goField) bool { return field.name == "metadata" })
			if isKind && p.group != "meta.k8s.io" && !strings.HasSuffix(name, "List") {
				s.named(p.importPath, name, "")
				s.spellings[aliasOf(p.importPath)].APIVersion = p.apiVersion()
			}
		}
	}
	return s.spellings, s.err
}

func aliasOf(importPath string) string {
	parent, alias := path.Split(importPath)
	if alias[0] == 'v' && '0' <= alias[1] && alias[1] <= '9' {
		return path.Base(parent) + alias
	}
	return alias
}

// named gives a type as the package at from writes it, and records it.
func (s *speller) named(home, name, from string) string {
	found := s.declarationsIn(home)[name]
	if found == nil {
		s.err = fmt.Errorf("%s has no type %s", home, name)
		return name
	}
	if found.spec.Assign.IsValid() {
		return s.spell(found.spec.Type, found.file, home, from)
	}
	alias := aliasOf(home)
	if s.spellings[alias] == nil {
		s.spellings[alias] = &spelling{Path: home, Types: map[string]string{}}
	}
	types := s.spellings[alias].Types
	if _, known := types[name]; !known && !found.readsItself {
		// A type may hold itself.
		types[name] = ""
		if structure, ok := found.spec.Type.(*ast.StructType); ok {
			types[name] = s.fields(structure, found.file, home)
		} else {
			definition := "=" + s.spell(found.spec.Type, found.file, home, home)
			types[name] = strings.Join(append([]string{definition}, found.constants...), " ")
		}
	}
	if home == from {
		return name
	}
	return alias + "." + name
}

// spell gives a type that stands in a file of the package at home, as the package at from writes it.
func (s *speller) spell(expression ast.Expr, file *ast.File, home, from string) string {
	inner := func(part ast.Expr) string { return s.spell(part, file, home, from) }
	switch t := expression.(type) {
	case *ast.StarExpr:
		return "*" + inner(t.X)
	case *ast.ArrayType:
		return "[]" + inner(t.Elt)
	case *ast.MapType:
		return "map[" + inner(t.Key) + "]" + inner(t.Value)
	case *ast.Ident:
		if !t.IsExported() {
			return t.Name
		}
		return s.named(home, t.Name, from)
	case *ast.SelectorExpr:
		for _, each := range file.Imports {
			importPath, _ := strconv.Unquote(each.Path.Value)
			local := path.Base(importPath)
			if each.Name != nil {
				local = each.Name.Name
			}
			if local == t.X.(*ast.Ident).Name {
				return s.named(importPath, t.Sel.Name, from)
			}
		}
	}
	s.err = fmt.Errorf("%s has a type of the form %T, which cannot be spelt", home, expression)
	return ""
}

func (s *speller) fields(structure *ast.StructType, file *ast.File, home string) string {
	var all []string
	for _, field := range structure.Fields.List {
		key, _ := jsonTag(field)
		if key == "-" {
			continue
		}
		fieldType := s.spell(field.Type, file, home, home)
		name := fieldType[strings.LastIndexAny(fieldType, "*.")+1:]
		if len(field.Names) > 0 {
			name = field.Names[0].Name
		}
		text := key + ":" + fieldType
		if key == "" || strings.ToUpper(key[:1])+key[1:] != name {
			text += ":" + name
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func (s *speller) declarationsIn(importPath string) map[string]*declaration {
	if known, ok := s.declarations[importPath]; ok {
		return known
	}
	all := map[string]*declaration{}
	s.declarations[importPath] = all
	of := func(name string) *declaration {
		if all[name] == nil {
			all[name] = &declaration{}
		}
		return all[name]
	}
	files, err := s.w.parse(importPath)
	if err != nil {
		s.err = err
	}
	for _, file := range files {
		for _, each := range file.Decls {
			switch each := each.(type) {
			case *ast.FuncDecl:
				if each.Name.Name == "UnmarshalJSON" {
					of(receiverOf(each)).readsItself = true
				}
			case *ast.GenDecl:
				for _, spec := range each.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						of(spec.Name.Name).file, of(spec.Name.Name).spec = file, spec
					}
					if owner, text := constantIn(each, spec); text != "" {
						of(owner).constants = append(of(owner).constants, text)
					}
				}
			}
		}
	}
	return all
}

// constantIn gives the type and the "Name=value" of a string constant that programs should use.
func constantIn(group *ast.GenDecl, spec ast.Spec) (owner, text string) {
	constant, ok := spec.(*ast.ValueSpec)
	if !ok || group.Tok != token.CONST || len(constant.Values) != 1 || !constant.Names[0].IsExported() {
		return "", ""
	}
	declared, given := constant.Type, constant.Values[0]
	if conversion, ok := given.(*ast.CallExpr); ok && len(conversion.Args) == 1 {
		declared, given = conversion.Fun, conversion.Args[0]
	}
	named, isNamed := declared.(*ast.Ident)
	literal, isLiteral := given.(*ast.BasicLit)
	if !isNamed || !isLiteral || strings.Contains(constant.Names[0].Name+constant.Doc.Text(), "Deprecated") {
		return "", ""
	}
	value, err := strconv.Unquote(literal.Value)
	if err != nil || strings.Contains(value, " ") {
		return "", ""
	}
	return named.Name, constant.Names[0].Name + "=" + value
}
