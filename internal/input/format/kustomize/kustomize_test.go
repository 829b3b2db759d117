package kustomize_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/fieldguide/internal/input/format/kustomize"
	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/testing/readertest"
)

var baseFiles = "-- base/a.yaml --\n" + readertest.FormatCRD("A", "kept: {type: string}, removed: {type: string}")

const (
	removalPatch = `
patches:
- target: {kind: CustomResourceDefinition}
  patch: '[{"op": "remove", "path": "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/removed"}]'
`
	webhookPatch = `
-- base/webhook.yaml --
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec: {conversion: {strategy: Webhook}}
`
)

func assertSpec(t *testing.T, output readertest.Output, expected string) {
	t.Helper()
	readertest.AssertEqual(t, "spec", readertest.FormatFields(output.Kinds[0].Root.Child("spec")), expected)
}

func TestPatchIsApplied(t *testing.T) {
	files := baseFiles + "-- base/kustomization.yaml --\nresources: [a.yaml]" + removalPatch +
		"-- base/unlisted.yaml --\n" + readertest.FormatCRD("B", "") + "-- base/old/a.yaml --\n" + readertest.FormatCRD("A", "kept: {type: integer}")
	readertest.WriteFiles(t, files)
	readertest.WriteTarball(t, "packed.tgz", files)
	for _, name := range []string{"base", ".", "packed.tgz"} {
		output := readertest.Read(t, reader.Options{}, name)
		output.AssertKinds(t, "example.com/v1/A example.com/v1/B")
		assertSpec(t, output, "kept:string")
	}
}

func TestOverlay(t *testing.T) {
	readertest.WriteFiles(t, baseFiles+"-- base/kustomization.yaml --\nresources: [a.yaml]\n"+
		"-- über lay/kustomization.yaml --\nresources: [../base]"+removalPatch+"-- plain/Kustomization --\nresources: [../base]")
	for name, expected := range map[string]string{"über lay": "kept:string", "plain": "kept:string removed:string", ".": "kept:string removed:string"} {
		output := readertest.Read(t, reader.Options{}, name)
		output.AssertKinds(t, "example.com/v1/A")
		assertSpec(t, output, expected)
		readertest.AssertEqual(t, name+" is indirect", output.Indirect, name != ".")
	}
}

func TestPatchVariants(t *testing.T) {
	const header = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: as.example.com}\n"
	for name, files := range map[string]string{
		"strategic merge": "patches: [{path: p.yaml}]\n-- base/p.yaml --\n" + header + "spec: {names: {kind: B}}",
		"deprecated fields": "commonLabels: {a: b}\npatchesStrategicMerge: [p.yaml]\npatchesJson6902: [{path: j.yaml, target: {name: as.example.com}}]\n" +
			"-- base/j.yaml --\n- {op: replace, path: /spec/names/kind, value: B}\n-- base/p.yaml --\n" + header + "spec: {names: {kind: C}}",
		"JSON patch":  "patches: [{path: p.yaml, target: {kind: Custom.*}}]\n-- base/p.yaml --\n- {op: replace, path: /spec/names/kind, value: B}",
		"component":   "components: [c]\n-- base/c/kustomization.yaml --\nkind: Component\npatches: [{path: p.yaml}]\n-- base/c/p.yaml --\n" + header + "spec: {names: {kind: B}}",
		"transformer": "transformers: [t.yaml]\n-- base/t.yaml --\n{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: p.yaml}\n-- base/p.yaml --\n" + header + "spec: {names: {kind: B}}",
		"replacement": "configMapGenerator: [{name: c, envs: [.env]}]\nreplacements: [{source: {kind: ConfigMap, fieldPath: data.k}, " +
			"targets: [{select: {kind: CustomResourceDefinition}, fieldPaths: [spec.names.kind]}]}]\n-- base/.env --\nk=B",
	} {
		t.Run(name, func(t *testing.T) {
			readertest.WriteFiles(t, baseFiles+"-- base/kustomization.yaml --\nresources: [a.yaml]\n"+files)
			readertest.Read(t, reader.Options{}, "base").AssertKinds(t, "example.com/v1/B")
		})
	}
}

func TestHarmlessPatchesKeepPositions(t *testing.T) {
	readertest.WriteFiles(t, baseFiles+webhookPatch+`-- base/kustomization.yaml --
resources: [a.yaml]
patchesStrategicMerge: [webhook.yaml]
replacements: [{source: {kind: CustomResourceDefinition}, targets: [{select: {kind: CustomResourceDefinition}, fieldPaths: [.metadata.name]}]}]
patches:
- {target: {kind: Deployment}, patch: '[{op: remove, path: /spec}]'}
- {target: {name: .*}, patch: '[{op: add, path: /metadata/labels, value: {}}]'}
`)
	output := readertest.Read(t, reader.Options{}, "base")
	output.AssertKinds(t, "example.com/v1/A")
	readertest.AssertEqual(t, "result", []any{output.Kinds[0].Origin, output.Indirect, readertest.SumCounts(output.Skipped)}, "[base/a.yaml:9:5 false 0]")
}

func TestUnbuildableKustomizationFallsBackToFiles(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { t.Errorf("unexpected request for %s", request.URL) }))
	defer server.Close()
	const transformer = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, Path: 'URL/p.yaml'}"
	for text, expected := range map[string]string{
		"resources: [a.yaml, 'URL/b.yaml']":                                                                            "is remote",
		"resources: [a.yaml]\npatches: [{path: 'URL/p.yaml'}]":                                                         "is remote",
		"secretGenerator: [{name: s, files: ['key=URL/s']}]":                                                           "is remote",
		"transformers: [\"" + transformer + "\"]":                                                                      "is remote",
		"transformers: [t]\n-- base/t/kustomization.yaml --\nresources: [t.yaml]\n-- base/t/t.yaml --\n" + transformer: "is remote",
		"resources: [a.yaml, missing.yaml]":                                                                            `resource "missing.yaml" is neither`,
		"resources: [/a.yaml]":                                                                                         "is an absolute path",
		"helmCharts: [{name: a}]":                                                                                      "helmCharts is not supported",
		"unknown: 1":                                                                                                   "unknown field",
		"resources: [a.yaml]\ntransformers: ['{apiVersion: a.io/v1, kind: Plugin, metadata: {name: p}}']": "plugins disabled",
	} {
		readertest.WriteFiles(t, baseFiles+"-- base/kustomization.yaml --\n"+strings.ReplaceAll(text, "URL", server.URL))
		output := readertest.Read(t, reader.Options{}, "base")
		output.AssertKinds(t, "example.com/v1/A")
		readertest.AssertContains(t, output.Warnings, "base/kustomization.yaml: cannot build kustomization", expected)
	}
}

func TestBuild(t *testing.T) {
	readertest.WriteFiles(t, `
-- base/kustomization.yaml --
resources: [service.yaml]
-- base/service.yaml --
{apiVersion: v1, kind: Service, metadata: {name: a}}
-- overlay/kustomization.yaml --
{resources: [../base], namePrefix: prod-}
-- invalid/kustomization.yaml --
secretGenerator: [{name: s, literals: [hunter2]}]
`)
	output, files, err := kustomize.Build(t.Context(), "overlay")
	if err != nil || len(files) != 3 {
		t.Fatalf("Build() returned %d files and error %v", len(files), err)
	}
	readertest.AssertEqual(t, "output", string(output), "apiVersion: v1\nkind: Service\nmetadata:\n  name: prod-a\n")
	readertest.AssertEqual(t, "last file", files[2].Name, "base/service.yaml")
	if _, _, err = kustomize.Build(t.Context(), "invalid"); !errors.Is(err, kustomize.CodeBuild) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("error = %v, expected %s without the literal", err, kustomize.CodeBuild)
	}
}

// BenchmarkReadTree compares a kustomization whose build is skipped with one that is built.
func BenchmarkReadTree(b *testing.B) {
	var properties strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&properties, "field%d: {type: string, description: A field.}, ", i)
	}
	for name, patches := range map[string]string{"skipped": "\npatches: [{path: webhook.yaml}]", "built": removalPatch} {
		b.Run(name, func(b *testing.B) {
			readertest.WriteFiles(b, "-- base/a.yaml --\n"+readertest.FormatCRD("A", properties.String()+"removed: {}")+webhookPatch+"-- base/kustomization.yaml --\nresources: [a.yaml]"+patches)
			for b.Loop() {
				readertest.Read(b, reader.Options{}, "base").AssertKinds(b, "example.com/v1/A")
			}
		})
	}
}
