package site_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing"

	"example.com/fieldguide/site"
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "cache")
	if err != nil || os.Setenv("XDG_CACHE_HOME", cache) != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "site")
	defer os.RemoveAll(dir)

	summary, err := site.Build(ctx, dir, site.Options{
		Sources: []string{"../content/releases/v1.0.0"},
		BaseURL: "https://example.github.io/courier/",
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(summary.Kinds, "kind versions")

	built, err := site.Open(ctx, dir)
	if err != nil {
		panic(err)
	}
	defer built.Close()

	hits, _ := built.Search(ctx, "how long message kept", 1)
	fmt.Println(hits[0].URL)

	field, _ := built.Explain(ctx, "Broker.spec.listeners.protocol", 0)
	fmt.Println(field.Type, field.Allowed)

	linker, _ := built.Linker("")
	faults, _ := linker.Faults(ctx, `Broker in version "v1" cannot be handled as a Broker: strict decoding error: unknown field "spec.replica"`)
	fmt.Println("did you mean", faults[0].Suggest)
	// Output:
	// 3 kind versions
	// https://example.github.io/courier/courier.example.com/v1/Queue/spec.retention.maxAge.html
	// string [AMQP MQTT STOMP]
	// did you mean spec.replicas
}

func ExampleDiff() {
	changes, err := site.Diff(context.Background(), "../content/releases/v0.9.0", "../content/releases/v1.0.0", site.Options{})
	if err != nil {
		panic(err)
	}
	for _, change := range changes {
		if change.Breaking {
			fmt.Println(change.Reference(), change.Describe(func(value string) string { return value }))
		}
	}
	// Output:
	// Broker.spec.managementUI removed
	// Broker.spec.replicas default changed from 1 to 3
	// Broker.spec.replicas maximum changed from 15 to 9
	// Mirror removed
}
