package main

import "cmp"

// Facts are what the Go types say and OpenAPI does not.
type facts struct {
	// The checksum of each module that was read, by its path and version.
	Modules map[string]string `json:"modules"`
	// By apiVersion and kind, with a space between them. Kinds that are no longer served are here too.
	Lifecycles map[string]lifecycle `json:"lifecycles"`
	// The tags of each field that has any, by type id and field: "apps/v1/DeploymentSpec.replicas".
	Tags map[string]tags `json:"tags"`
	// The fields that the server sends even when they are empty, by the same key, each with the name of its type's definition.
	AlwaysSent map[string]string `json:"alwaysSent"`
	// By the name under which programs import each package, such as appsv1.
	Spellings map[string]*spelling `json:"spellings"`
}

func factsOf(w *workspace, packages []*apiPackage) (facts, error) {
	spellings, err := w.spellings(packages)
	all := facts{map[string]string{}, map[string]lifecycle{}, map[string]tags{}, map[string]string{}, spellings}
	for _, module := range w.modules {
		all.Modules[module.Path+"@"+module.Version] = module.Sum
	}
	for _, p := range packages {
		module := cmp.Or(p.group, "core") + "/" + p.version
		if p.group == "meta.k8s.io" {
			module = "meta/" + p.version
		}
		for name, each := range p.types {
			if each.hasClient() && each.lifecycle != (lifecycle{}) {
				all.Lifecycles[p.apiVersion()+" "+name] = each.lifecycle
			}
			for _, field := range p.wireFields(name) {
				key := module + "/" + name + "." + field.name
				if len(field.tags) > 0 {
					all.Tags[key] = field.tags
				}
				if !field.omittable {
					all.AlwaysSent[key] = p.definitionName(name)
				}
			}
		}
	}
	return all, err
}
