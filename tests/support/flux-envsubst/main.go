// Reads lines of {"text", "values"}, and prints what Flux's library makes of each in strict mode.
package main

import (
	"encoding/json"
	"os"

	"github.com/fluxcd/pkg/envsubst"
)

func substitute(text string, values map[string]string) (result any) {
	defer func() {
		if recover() != nil {
			result = map[string]bool{"crashed": true}
		}
	}()
	output, err := envsubst.Eval(text, func(name string) (string, bool) {
		value, found := values[name]
		return value, found
	})
	if err != nil {
		return map[string]bool{"refused": true}
	}
	return map[string]string{"text": output}
}

func main() {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for input.More() {
		var row struct {
			Text   string
			Values map[string]string
		}
		if err := input.Decode(&row); err != nil {
			panic(err)
		}
		if err := output.Encode(substitute(row.Text, row.Values)); err != nil {
			panic(err)
		}
	}
}
