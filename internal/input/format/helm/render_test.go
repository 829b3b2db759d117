package helm_test

import (
	"testing"

	"example.com/fieldguide/internal/input/reader"
	"example.com/fieldguide/internal/testing/readertest"
)

// formatTemplate returns a txtar file with a CRD that is rendered if condition holds.
func formatTemplate(name, condition, kind string) string {
	return "-- " + name + " --\n{{ if " + condition + " }}\n" + readertest.FormatCRD(kind, "") + "{{ end }}\n"
}

func TestHelmIgnore(t *testing.T) {
	runWithEachHelm(t, func(t *testing.T) {
		readertest.WriteFiles(t, chartFile+formatTemplate("app/templates/a.yaml", "true", "A")+formatTemplate("app/templates/internal.yaml", "true", "Internal")+
			"-- app/crds/old/b.yaml --\n"+readertest.FormatCRD("Old", "")+"-- app/crds/c.yaml --\n"+readertest.FormatCRD("C", "")+
			"-- app/templates/README.md --\n{{ undefined }}\n-- app/files/dashboard.json --\n{{ not JSON\n"+
			"-- app/.helmignore --\n# comment\ntemplates/internal.yaml\n*.md\nold/\nc.yaml/\n")
		readertest.Read(t, reader.Options{}, "app").AssertKinds(t, "example.com/v1/A example.com/v1/C")
	})
}

func TestCapabilities(t *testing.T) {
	runWithEachHelm(t, func(t *testing.T) {
		readertest.WriteFiles(t, "-- app/Chart.yaml --\n{apiVersion: v2, name: app, version: 1.0.0, kubeVersion: '>=1.25.0-0 <1.31.0-0'}\n"+
			formatTemplate("app/templates/a.yaml", `eq .Capabilities.KubeVersion.Version "v1.30.0"`, "Versioned")+
			formatTemplate("app/templates/b.yaml", `.Capabilities.APIVersions.Has "a.io/v1"`, "Present")+
			formatTemplate("app/templates/c.yaml", `not (.Capabilities.APIVersions.Has "b.io/v1")`, "Absent"))
		readertest.Read(t, reader.Options{}, "app").AssertKinds(t, "example.com/v1/Absent example.com/v1/Present example.com/v1/Versioned")
		options := reader.Options{Helm: reader.HelmValues{KubeVersion: "1.26.0", APIVersions: []string{"a.io/v1", "b.io/v1"}}}
		readertest.Read(t, options, "app").AssertKinds(t, "example.com/v1/Present")
	})
}

func TestDisabledCRDs(t *testing.T) {
	runWithEachHelm(t, func(t *testing.T) {
		readertest.WriteFiles(t, chartFile+"-- app/values.yaml --\n{crds: false, legacy: false}\n-- off.yaml --\ncrds: false\n"+
			formatTemplate("app/templates/a.yaml", "or .Values.crds .Values.legacy", "A"))
		output := readertest.Read(t, reader.Options{}, "app")
		output.AssertKinds(t, "app/values/Values example.com/v1/A")
		readertest.AssertEqual(t, "settings", []any{output.HelmSettings, output.Indirect}, "[[crds=true] true]")
		readertest.AssertContains(t, output.Warnings, "rendered with --set crds=true")

		output = readertest.Read(t, reader.Options{Helm: reader.HelmValues{Settings: []string{"crds=true"}}}, "app")
		readertest.AssertEqual(t, "warnings", output.Warnings, "")
		for _, values := range []reader.HelmValues{{Settings: []string{"crds=false"}}, {Files: []string{"off.yaml"}}} {
			output = readertest.Read(t, reader.Options{Helm: values}, "app")
			output.AssertKinds(t, "app/values/Values")
			readertest.AssertContains(t, output.Warnings, "render no CRD with these values")
		}
	})
}

func TestUnvendoredDependencies(t *testing.T) {
	runWithEachHelm(t, func(t *testing.T) {
		readertest.WriteFiles(t, `
-- app/Chart.yaml --
apiVersion: v2
name: app
version: 1.0.0
dependencies:
- {name: local, version: 1.0.0, repository: "file://../local"}
- {name: packed, version: 1.0.0, repository: "https://charts.example.com"}
- {name: remote, version: 1.0.0, repository: "https://charts.example.com"}
-- app/templates/a.yaml --
{{ template "remote.labels" . }}
{{ template "local.comment" . }}
`+readertest.FormatCRD("A", "")+`
-- app/templates/deployment.yaml --
{{ fail "a value is required" }}
-- local/Chart.yaml --
{apiVersion: v2, name: local, version: 1.0.0}
-- local/templates/_helpers.tpl --
{{ define "local.comment" }}# local{{ end }}
-- local/crds/b.yaml --
`+readertest.FormatCRD("Local", ""))
		readertest.WriteTarball(t, "app/charts/packed-1.0.0.tgz",
			"-- packed/Chart.yaml --\n{apiVersion: v2, name: packed, version: 1.0.0}\n"+formatTemplate("packed/templates/a.yaml", "true", "Packed"))
		output := readertest.Read(t, reader.Options{}, "app")
		output.AssertKinds(t, "example.com/v1/A example.com/v1/Local example.com/v1/Packed")
		readertest.AssertContains(t, output.Warnings, `unvendored dependencies ["remote"]`)
	})
}

func TestRenderFailure(t *testing.T) {
	runWithEachHelm(t, func(t *testing.T) {
		readertest.WriteFiles(t, chartFile+formatTemplate("app/templates/a.yaml", `fail "broken"`, "A"))
		readertest.AssertContains(t, readertest.Read(t, reader.Options{}, "app").Errors, "app/Chart.yaml: helm template failed", "broken")
	})
}

func TestHelmIsNeededOnlyForCRDTemplates(t *testing.T) {
	t.Setenv("PATH", "")
	readertest.WriteFiles(t, chartFile+"-- app/values.yaml --\na: 1\n-- app/templates/service.yaml --\n{{ .Values.a }}: [")
	output := readertest.Read(t, reader.Options{}, "app")
	output.AssertKinds(t, "app/values/Values")
	readertest.AssertEqual(t, "diagnostics", []any{output.Warnings, readertest.SumCounts(output.Skipped), output.Indirect}, "[ 0 false]")

	readertest.WriteFiles(t, chartFile+formatTemplate("app/templates/a.yaml", "true", "A"))
	readertest.AssertContains(t, readertest.Read(t, reader.Options{}, "app").Errors, "install Helm")
}
