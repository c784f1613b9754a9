package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Tags are the comment lines that start with a plus sign, without it: "featureGate=Name".
type tags []string

// values gives what follows "name=" in each tag of that name.
func (t tags) values(name string) []string {
	var values []string
	for _, tag := range t {
		if value, ok := strings.CutPrefix(tag, name+"="); ok {
			values = append(values, strings.Trim(value, `"`))
		}
	}
	return values
}

// An apiPackage is the Go package of one version of an API group.
type apiPackage struct {
	importPath     string
	group, version string
	types          map[string]*goType
}

type goType struct {
	tags      tags
	fields    []goField
	lifecycle lifecycle
}

type goField struct {
	// The name on the wire. It is empty for an embedded struct, whose fields count as its owner's.
	name     string
	typeName string
	tags     tags
	// Whether the server leaves it out of its answers when it is empty.
	omittable bool
}

// A lifecycle is what a kind announces of itself. Each number is a minor, or zero for none.
type lifecycle struct {
	Introduced int `json:"introduced,omitempty"`
	Deprecated int `json:"deprecated,omitempty"`
	Removed    int `json:"removed,omitempty"`
	// An apiVersion and a kind, with a space between them.
	Replacement string `json:"replacement,omitempty"`
}

func apiVersionOf(group, version string) string {
	return strings.TrimPrefix(group+"/"+version, "/")
}

func (p *apiPackage) apiVersion() string { return apiVersionOf(p.group, p.version) }

// definitionName gives a type's name in an OpenAPI document: io.k8s.api.apps.v1.Deployment.
func (p *apiPackage) definitionName(name string) string {
	return "io.k8s." + strings.ReplaceAll(strings.TrimPrefix(p.importPath, "k8s.io/"), "/", ".") + "." + name
}

// wireFields gives a type's fields with those of the structs that it embeds from its own package.
func (p *apiPackage) wireFields(name string) []goField {
	var fields []goField
	if owner := p.types[name]; owner != nil {
		for _, field := range owner.fields {
			if field.name == "" {
				fields = append(fields, p.wireFields(field.typeName)...)
			} else {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// readTypes parses the API packages, in order of import path.
func (w *workspace) readTypes() ([]*apiPackage, error) {
	folders, err := w.apiPackages()
	if err != nil {
		return nil, err
	}
	var packages []*apiPackage
	for _, path := range sortedKeys(folders) {
		p := &apiPackage{importPath: path, version: filepath.Base(path), types: map[string]*goType{}}
		files, err := w.parse(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			p.readFile(file)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// parse reads the source of a package in one of the workspace's modules.
func (w *workspace) parse(importPath string) ([]*ast.File, error) {
	steps := strings.SplitN(importPath, "/", 3)
	module, known := w.modules[strings.Join(steps[:min(2, len(steps))], "/")]
	if !known {
		return nil, fmt.Errorf("%s is in none of Kubernetes' modules", importPath)
	}
	var files []*ast.File
	names, _ := filepath.Glob(filepath.Join(module.Dir, steps[2], "*.go"))
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".pb.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", importPath, err)
		}
		files = append(files, file)
	}
	return files, nil
}

func (p *apiPackage) readFile(file *ast.File) {
	previousEnd := file.Name.End()
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			p.readLifecycle(declaration)
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					if spec.Names[0].Name == "GroupName" {
						p.group = literals(spec)[0]
					}
				case *ast.TypeSpec:
					// A type's tags may stand in a comment of their own, above its description.
					t := p.typeNamed(spec.Name.Name)
					t.tags, t.fields = tagsBetween(file, previousEnd, spec.Pos()), readFields(spec)
				}
			}
		}
		previousEnd = declaration.End()
	}
}

// typeNamed adds the type if it is new, since its methods may be read before its declaration.
func (p *apiPackage) typeNamed(name string) *goType {
	if p.types[name] == nil {
		p.types[name] = &goType{}
	}
	return p.types[name]
}

func readFields(spec *ast.TypeSpec) []goField {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return nil
	}
	var fields []goField
	for _, field := range structure.Fields.List {
		name, options := jsonTag(field)
		typeName := ""
		if identifier, ok := field.Type.(*ast.Ident); ok {
			typeName = identifier.Name
		}
		if name != "" || len(field.Names) == 0 {
			fields = append(fields, goField{name, typeName, tagsIn(field.Doc), strings.Contains(options, "omit")})
		}
	}
	return fields
}

func jsonTag(field *ast.Field) (key, options string) {
	if field.Tag != nil {
		key, options, _ = strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
	}
	return key, options
}

// readLifecycle reads a method such as APILifecycleRemoved, which returns only literals.
func (p *apiPackage) readLifecycle(method *ast.FuncDecl) {
	event, ok := strings.CutPrefix(method.Name.Name, "APILifecycle")
	if !ok {
		return
	}
	owner := p.typeNamed(receiverOf(method))
	values := literals(method.Body)
	minor, _ := strconv.Atoi(values[1])
	switch event {
	case "Introduced":
		owner.lifecycle.Introduced = minor
	case "Deprecated":
		owner.lifecycle.Deprecated = minor
	case "Removed":
		owner.lifecycle.Removed = minor
	case "Replacement":
		owner.lifecycle.Replacement = apiVersionOf(values[0], values[1]) + " " + values[2]
	}
}

// receiverOf gives the name of the type that has a method.
func receiverOf(method *ast.FuncDecl) string {
	return strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*")
}

func literals(root ast.Node) []string {
	var values []string
	for node := range ast.Preorder(root) {
		if literal, ok := node.(*ast.BasicLit); ok {
			values = append(values, strings.Trim(literal.Value, `"`))
		}
	}
	return values
}

func tagsBetween(file *ast.File, start, end token.Pos) tags {
	var found tags
	for _, comment := range file.Comments {
		if comment.Pos() > start && comment.End() < end {
			found = slices.Concat(found, tagsIn(comment))
		}
	}
	return found
}

func tagsIn(comment *ast.CommentGroup) tags {
	var found tags
	for line := range strings.Lines(comment.Text()) {
		if tag, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
			found = append(found, tag)
		}
	}
	return found
}
