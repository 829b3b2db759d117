package conformance

import (
	"bytes"
	"cmp"
	"encoding/json/v2"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"example.com/fieldguide/internal/testing/apiserver"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
)

var (
	seed           = flag.Uint64("seed", 1, "the seed of generated resources and mutations")
	extraResources = flag.String("resources", "", "a directory of more resources to check, with one mutation each")
)

// testCase is a resource with the server's verdict.
type testCase struct {
	resource   Object
	path       string
	isBuiltIn  bool
	isAccepted bool
	response   string
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func makeTempDir(t *testing.T) string {
	t.Helper()
	directory, err := corpus.MakeTempDir()
	requireNoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(directory) })
	return directory
}

func TestVerdictsMatchAPIServer(t *testing.T) {
	prereq.RequireCorpus(t)
	prereq.RequirePrograms(t, "etcd", "kube-apiserver")
	sources := append(corpus.ListOperators(), corpus.Path("corpus/upgrade/cluster-api/v1.14.0"), "testdata/crds.yaml")
	objects, err := ReadObjects(sources...)
	requireNoError(t, err)
	crds := slices.DeleteFunc(objects, func(object Object) bool { return !IsCRD(object) })
	directory := makeTempDir(t)
	cases := generateCases(t, ListVersions(crds))
	builtInCases := readBuiltInCases(t)
	cases, sources = append(builtInCases, cases...), append(sources, corpus.Path("corpus/kubernetes/v1.34"))
	recordVerdicts(t, crds, cases)
	for _, c := range cases[:len(builtInCases)] {
		if !c.isAccepted {
			t.Error(c)
		}
	}

	manifests, output := filepath.Join(directory, "manifests"), filepath.Join(directory, "site")
	requireNoError(t, os.Mkdir(manifests, 0o777))
	for i, c := range cases {
		data, err := yaml.Marshal(c.resource)
		requireNoError(t, err)
		requireNoError(t, os.WriteFile(filepath.Join(manifests, formatFileName(i)), data, 0o666))
	}
	_, err = site.Build(t.Context(), output, site.Options{Sources: sources, Packed: new(true)})
	requireNoError(t, err)
	t.Run("validate", func(t *testing.T) { checkValidator(t, output, manifests, cases) })
	t.Run("exported schemas", func(t *testing.T) { checkExportedSchemas(t, output, manifests, cases) })
}

func formatFileName(index int) string { return fmt.Sprintf("%05d.yaml", index) }

func generateCases(t *testing.T, versions []Version) (cases []testCase) {
	t.Helper()
	generator := NewGenerator(*seed)
	add := func(version Version, resource Object, mutationCount int) {
		cases = append(cases, testCase{resource: resource, path: version.Path})
		for range mutationCount {
			cases = append(cases, testCase{resource: generator.Mutate(resource), path: version.Path})
		}
	}
	for _, version := range versions {
		count := 8
		if strings.HasPrefix(version.APIVersion, "edge.") {
			count = 60
		}
		for range count {
			add(version, generator.Generate(version), 3)
		}
	}
	addFiles := func(root string, mutationCount int) {
		resources, err := ReadObjects(root)
		requireNoError(t, err)
		for _, resource := range resources {
			index := slices.IndexFunc(versions, func(v Version) bool { return resource["apiVersion"] == v.APIVersion && resource["kind"] == v.Kind })
			if metadata := getObject(resource, "metadata"); index >= 0 && metadata != nil {
				delete(metadata, "namespace") // only the default namespace exists
				add(versions[index], resource, mutationCount)
			}
		}
	}
	addFiles("testdata/resources.yaml", 100)
	if *extraResources != "" {
		addFiles(*extraResources, 1)
	}
	return cases
}

func readBuiltInCases(t *testing.T) (cases []testCase) {
	t.Helper()
	resources, err := ReadObjects("testdata/builtin.yaml")
	requireNoError(t, err)
	for _, resource := range resources {
		object := unstructured.Unstructured{Object: resource}
		plural, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
		path := strings.Replace("/apis/"+object.GetAPIVersion(), "/apis/v1", "/api/v1", 1)
		if namespace := object.GetNamespace(); namespace != "" {
			path += "/namespaces/" + namespace
		}
		cases = append(cases, testCase{resource: resource, path: path + "/" + plural.Resource, isBuiltIn: true})
	}
	return cases
}

// recordVerdicts installs the CRDs in a new server, and sends it each case as a strict dry run.
func recordVerdicts(t *testing.T, crds []Object, cases []testCase) {
	t.Helper()
	server, err := apiserver.Start(makeTempDir(t))
	requireNoError(t, err)
	defer server.Stop()
	post := func(path string, object Object) (int, []byte, error) {
		body, err := utiljson.Marshal(object)
		if err != nil {
			return 0, nil, err
		}
		return server.Request(http.MethodPost, path, body)
	}
	for _, crd := range crds {
		delete(getObject(crd, "spec"), "conversion") // the server must not call a webhook
		if status, response, err := post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd); status != http.StatusCreated {
			t.Fatalf("CRD %s: status %d, error %v: %.1000s", getObject(crd, "metadata")["name"], status, err, response)
		}
	}
	requireNoError(t, server.WaitForResponse("/api/v1/namespaces/default"))
	for _, version := range ListVersions(crds) {
		requireNoError(t, server.WaitForResponse(version.Path))
	}
	var group errgroup.Group
	group.SetLimit(16)
	for i := range cases {
		c := &cases[i]
		group.Go(func() error {
			status, response, err := post(c.path+"?dryRun=All&fieldValidation=Strict", c.resource)
			if c.isAccepted = status == http.StatusCreated; !c.isAccepted {
				c.response = string(response)
			}
			if !c.isAccepted && status != http.StatusBadRequest && status != http.StatusUnprocessableEntity {
				return cmp.Or(err, fmt.Errorf("POST %s: status %d: %s", c.path, status, response))
			}
			return nil
		})
	}
	requireNoError(t, group.Wait())
}

func (c testCase) String() string {
	data, _ := utiljson.Marshal(c.resource) // it has been encoded before
	return fmt.Sprintf("resource: %.1500s\nserver: accepted=%t %.600s", data, c.isAccepted, c.response)
}

func checkValidator(t *testing.T, siteDirectory, manifests string, cases []testCase) {
	opened, err := site.Open(t.Context(), siteDirectory)
	requireNoError(t, err)
	validator, err := opened.NewValidator(site.ValidateOptions{})
	requireNoError(t, err)
	errs := map[string][]string{}
	summary, err := validator.ValidatePaths(t.Context(), []string{manifests}, func(d site.ManifestDiagnostic) error {
		if name := filepath.Base(d.File); d.Severity == "error" {
			errs[name] = append(errs[name], d.Message)
		}
		if d.Line == 0 || d.Column == 0 || d.URL == "" || d.Code == "unchecked-rule" {
			t.Errorf("incomplete diagnostic: %+v", d)
		}
		return nil
	})
	requireNoError(t, err)
	acceptedCount, mismatchCount := 0, 0
	for i, c := range cases {
		if c.isAccepted {
			acceptedCount++
		}
		if messages := errs[formatFileName(i)]; c.isAccepted != (len(messages) == 0) {
			mismatchCount++
			t.Logf("%s\nfieldguide: %q", c, messages)
			if c.isBuiltIn {
				t.Fail()
			}
		}
	}
	t.Logf("%d resources, %d accepted by the server, %d different verdicts", len(cases), acceptedCount, mismatchCount)
	if summary.Valid+summary.Invalid != len(cases) || len(cases) < 4000 || min(acceptedCount, len(cases)-acceptedCount) < len(cases)/4 {
		t.Errorf("the sample is incomplete or unbalanced: %+v", summary)
	}
	if mismatchCount*1000 > len(cases) {
		t.Errorf("%d of %d verdicts differ; expected at most 0.1%%", mismatchCount, len(cases))
	}
}

// checkExportedSchemas requires that kubeconform rejects nothing that the server accepts, and most of what it rejects.
func checkExportedSchemas(t *testing.T, siteDirectory, manifests string, cases []testCase) {
	prereq.RequirePrograms(t, "kubeconform")
	location := filepath.Join(siteDirectory, "-/schemas/{{if eq .Group `v1`}}core{{else}}{{.Group}}{{end}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json")
	command := exec.Command("kubeconform", "-output", "json", "-schema-location", location, manifests)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, _ := command.Output() // it exits with 1 because some resources are invalid
	var report struct {
		Resources []struct {
			Filename string `json:"filename"`
			Status   string `json:"status"`
			Message  string `json:"msg"`
		} `json:"resources"`
	}
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatalf("kubeconform: %v\n%s", err, &stderr)
	}
	messages := map[string]string{}
	for _, resource := range report.Resources {
		messages[filepath.Base(resource.Filename)] = resource.Status + ": " + resource.Message
	}
	rejectedCount, missedCount := 0, 0
	for i, c := range cases {
		switch message := messages[formatFileName(i)]; {
		case c.isAccepted && strings.Contains(message, "got array, want") && strings.Contains(message, "string"):
			// A defect in the server accepts any list in place of a string that has a format.
		case c.isAccepted && message != "" || strings.Contains(message, "could not find schema"):
			t.Errorf("%s\nkubeconform: %.600s", c, message)
		case !c.isAccepted:
			rejectedCount++
			if message == "" {
				missedCount++
			}
		}
	}
	// Draft-07 cannot express CEL rules, list keys or the checks of metadata.
	t.Logf("kubeconform accepts %d of the %d resources that the server rejects", missedCount, rejectedCount)
	if missedCount > rejectedCount/3 {
		t.Error("expected at most a third")
	}
}
