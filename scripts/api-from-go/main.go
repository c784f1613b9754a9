// Api-from-go describes a release of Kubernetes from its Go modules, with no server. `npm run specs` runs it.
//
//	api-from-go facts CACHE RELEASE
//	api-from-go snapshot CACHE RELEASE < TEMPLATE
//
// Both print JSON. RELEASE is a version such as 1.37.2, and CACHE a folder that keeps slow results.
// TEMPLATE is the uncompressed snapshot of a real server, on whose paths the new ones are modelled.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

var releasePattern = regexp.MustCompile(`^1\.(\d+)\.\d+$`)

func main() {
	result, err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "api-from-go:", err)
		os.Exit(1)
	}
	fmt.Print(toJSON(result))
}

func run(args []string) (any, error) {
	if len(args) != 3 || (args[0] != "facts" && args[0] != "snapshot") || !releasePattern.MatchString(args[2]) {
		return nil, errors.New("give facts or snapshot, a cache folder, and a release such as 1.37.2")
	}
	cache, err := filepath.Abs(args[1])
	if err != nil {
		return nil, err
	}
	release := args[2]
	w, err := openWorkspace(cache, release)
	if err != nil {
		return nil, err
	}
	packages, err := w.readTypes()
	if err != nil {
		return nil, err
	}
	if args[0] == "facts" {
		return factsOf(w, packages)
	}

	var template snapshot
	if err := json.NewDecoder(os.Stdin).Decode(&template); err != nil {
		return nil, fmt.Errorf("reading the template: %w", err)
	}
	if len(template.OpenAPI) != 1 {
		return nil, errors.New("the template must be a snapshot with one OpenAPI v2 document")
	}
	definitions, err := w.definitions()
	if err != nil {
		return nil, err
	}
	minor, _ := strconv.Atoi(releasePattern.FindStringSubmatch(release)[1])
	return snapshotOf(release, minor, packages, definitions, &template)
}
