package acceptance

import (
	"encoding/json/v2"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"example.com/fieldguide/internal/testing/apiserver"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/mutation"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
)

// privateMarker is a value in the cluster that must not appear in a site.
const privateMarker = "not-for-publication"

// cluster is a real API server with operators' CRDs, and the site that is built from it.
type cluster struct {
	*apiserver.Server
	crds, site string   // directories
	apis       []string // of the CRDs, as group/version
}

func TestCluster(t *testing.T) {
	prereq.RequireCorpus(t)
	prereq.RequirePrograms(t, "etcd", "kube-apiserver", "kubectl")
	c := &cluster{Server: must(apiserver.Start(makeTempDir(t))), crds: makeTempDir(t)}
	t.Cleanup(c.Stop)
	c.install(t)
	var warnings []string
	if c.site, warnings = c.build(t, "admin"); len(warnings) > 0 {
		t.Errorf("warnings: %q", warnings)
	}
	t.Run("every page of CRDs is read", c.testPaging)
	t.Run("nothing private is published", c.testPrivacy)
	t.Run("OpenAPI agrees with CRDs", c.testOpenAPI)
	t.Run("fresh messages", c.testFreshMessages)
	t.Run("kubeconform", c.testKubeconform)
	t.Run("forbidden and down", c.testPartialAccess) // last, as it breaks discovery
}

// formatCELCRD returns a CRD with a CEL rule in every kind of position, and with every way to report one.
func formatCELCRD() string {
	formatString := func(ruleKeys string) string {
		return fmt.Sprintf(`{type: string, maxLength: 20, x-kubernetes-validations: [{rule: "self != '%s'", %s}]}`, mutation.RejectedValue, ruleKeys)
	}
	object := fmt.Sprintf(`{type: object, properties: {mode: {type: string, maxLength: 20}, label: %s},
            x-kubernetes-validations: [{rule: "!has(self.mode) || self.mode != '%s'", message: "spec.plain must be set first"}]}`, formatString(""), mutation.RejectedValue)
	return formatCRD("Gadget", fmt.Sprintf(`plain: %s, forbidden: %s, required: %s, duplicate: %s, computed: %s, part: %[6]s,
          parts: {type: array, maxItems: 9, items: %[6]s}, named: {type: object, maxProperties: 9, additionalProperties: %[6]s},
          tags: {type: array, maxItems: 9, items: %[1]s}, notes: {type: object, maxProperties: 9, additionalProperties: %[1]s}`,
		formatString(""), formatString("reason: FieldValueForbidden"), formatString("reason: FieldValueRequired"), formatString("reason: FieldValueDuplicate"),
		formatString(`messageExpression: "'see spec.tags: not ' + self"`), object))
}

func (c *cluster) install(t *testing.T) {
	// No object of this kind is created, so its webhook is never called.
	webhookCRD := strings.Replace(formatCRD("Hook", "size: {type: integer}"), "example.com}\nspec:\n", `example.com, annotations: {owner: `+privateMarker+`}}
spec:
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: default, name: `+privateMarker+`}}}}
`, 1)
	assertContains(t, "the CRD with a webhook", webhookCRD, privateMarker)
	must(c.Kubectl(strings.ReplaceAll(webhookCRD, "example.com", "hooks.example.com"), "apply", "-f", "-"))

	documents := []string{formatCELCRD()}
	for _, project := range []string{"cert-manager", "flux-helm-controller", "flux-source-controller", "gateway-api", "velero"} {
		releases := corpus.Glob("crds/" + project + "/*")
		for _, data := range must(corpus.ReadFiles(releases[len(releases)-1])) {
			documents = append(documents, strings.Split(string(data), "\n---")...)
		}
	}
	for _, document := range documents {
		var definition corpus.Object
		requireNoError(t, yaml.Unmarshal([]byte(document), &definition))
		if definition["kind"] != "CustomResourceDefinition" {
			continue
		}
		spec := definition["spec"].(corpus.Object)
		delete(spec, "conversion")
		spec["versions"] = slices.DeleteFunc(spec["versions"].([]any), func(v any) bool { return v.(corpus.Object)["served"] != true })
		for _, version := range spec["versions"].([]any) {
			c.apis = append(c.apis, fmt.Sprint(spec["group"], "/", version.(corpus.Object)["name"]))
		}
		writeFile(t, filepath.Join(c.crds, fmt.Sprint(definition["metadata"].(corpus.Object)["name"], ".json")), string(must(json.Marshal(definition))))
	}
	slices.Sort(c.apis)
	c.apis = slices.Compact(c.apis)
	must(c.Kubectl("", "create", "-f", c.crds))
	var kinds []string
	for _, occurrence := range must(corpus.Walk(c.crds)) {
		if len(occurrence.Names) == 0 {
			kinds = append(kinds, "."+occurrence.Version+"."+occurrence.Kind.Kind+`"`)
		}
	}
	requireNoError(t, c.WaitForResponse("/openapi/v2", kinds...))
	requireNoError(t, c.WaitForResponse("/openapi/v3", c.apis...))
}

func buildWithWarnings(t *testing.T, options site.Options) (dir string, warnings []string) {
	options.Notify = func(message string) { warnings = append(warnings, message) }
	dir = buildSite(t, options)
	return dir, warnings
}

func (c *cluster) build(t *testing.T, context string) (dir string, warnings []string) {
	return buildWithWarnings(t, site.Options{Cluster: &site.Cluster{Kubeconfig: c.Kubeconfig, Context: context}})
}

// openAPI saves the server's documents for some paths in a directory.
func (c *cluster) openAPI(t *testing.T, prefix string, paths ...string) string {
	dir := makeTempDir(t)
	for i, path := range paths {
		writeFile(t, filepath.Join(dir, fmt.Sprint(i, ".json")), must(c.Kubectl("", "get", "--raw", "/openapi/"+prefix+path)))
	}
	return dir
}

// listCustomPages lists a site's pages for the fields of the installed CRDs.
func (c *cluster) listCustomPages(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(listFiles(dir))), func(name string) bool {
		return !isFieldPage(name) || !slices.Contains(c.apis, filepath.ToSlash(filepath.Dir(filepath.Dir(name))))
	})
}

func (c *cluster) assertHasPagesOfCRDs(t *testing.T, subject, dir string) {
	t.Helper()
	actual, expected := c.listCustomPages(dir), c.listCustomPages(buildSite(t, site.Options{Sources: []string{c.crds}}))
	subtract := func(names, others []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, found := slices.BinarySearch(others, name); return found })
	}
	if len(expected) == 0 || !slices.Equal(actual, expected) {
		t.Errorf("%s lacks %.600s and adds %.600s", subject, fmt.Sprint(subtract(expected, actual)), fmt.Sprint(subtract(actual, expected)))
	}
}

func (c *cluster) testPaging(t *testing.T) {
	if count := len(listFiles(c.crds)); count <= 25 {
		t.Fatalf("%d CRDs fit on one page", count)
	}
	c.assertHasPagesOfCRDs(t, "the cluster's site", c.site)
	// The last CRD by name. Only a CRD has short names, so this did not come from OpenAPI.
	assertContains(t, "last kind", readPageText(c.site, "velero.io/v1/VolumeSnapshotLocation.html"), "Short namesvsl")
	assertContains(t, "built-in field", readPageText(c.site, "apps/v1/Deployment/spec.replicas.html"), "desired pods")
}

func (c *cluster) testPrivacy(t *testing.T) {
	assertContains(t, "the kind with a webhook", readPageText(c.site, "hooks.example.com/v1/Hook/spec.size.html"), "integer")
	for name := range listFiles(c.site) {
		assertContains(t, name, readFile(c.site, name), "!"+c.Token, "!"+c.Address, "!"+c.Kubeconfig, "!"+privateMarker)
	}
}

func (c *cluster) testOpenAPI(t *testing.T) {
	v3 := c.openAPI(t, "v3/apis/", c.apis...)
	c.assertHasPagesOfCRDs(t, "OpenAPI v3", buildSite(t, site.Options{Sources: []string{v3}}))
	merged, warnings := buildWithWarnings(t, site.Options{Sources: []string{c.openAPI(t, "v2", ""), v3, c.crds}})
	c.assertHasPagesOfCRDs(t, "the merged site", merged)
	if len(warnings) > 0 {
		t.Errorf("warnings: %q", warnings)
	}
}

func (c *cluster) testPartialAccess(t *testing.T) {
	// The service does not exist, so the server has no address to try.
	must(c.Kubectl(`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.down.example.com}
spec: {group: down.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {namespace: default, name: absent}}
`, "create", "-f", "-"))
	requireNoError(t, c.WaitForResponse("/apis", "down.example.com"))
	dir, warnings := c.build(t, "guest")
	assertContains(t, "warnings", strings.Join(warnings, "\n"), "customresourcedefinitions", "403", "lacks down.example.com/v1", "!"+c.Token)
	c.assertHasPagesOfCRDs(t, "the guest's site", dir)
	assertContains(t, "built-in field", readPageText(dir, "apps/v1/Deployment/spec.replicas.html"), "desired pods")
}

var errorStart = regexp.MustCompile(`(?m)^(?:Error from server|error:? |The \w+ (?:"[^"]*" )?is invalid)`)
