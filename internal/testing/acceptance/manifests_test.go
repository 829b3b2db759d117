package acceptance

import (
	"encoding/json/v2"
	"html"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/testing/apiserver"
	"example.com/fieldguide/internal/testing/corpus"
	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
	"example.com/fieldguide/site/link"
)

// manifestServer creates the minimal manifests of a site's kind pages, as strict dry runs.
type manifestServer struct {
	config *rest.Config
	client dynamic.Interface
}

func TestMinimalManifestsApply(t *testing.T) {
	prereq.RequireCorpus(t)
	prereq.RequirePrograms(t, "etcd", "kube-apiserver", "kubectl")
	process, err := apiserver.Start(makeTempDir(t))
	requireNoError(t, err)
	t.Cleanup(process.Stop)
	config := must(clientcmd.BuildConfigFromFlags("", process.Kubeconfig))
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	server := manifestServer{config, must(dynamic.NewForConfig(config))}

	t.Run("built-in", server.testBuiltInKinds)
	t.Run("CRDs", func(t *testing.T) {
		// FIELDGUIDE_EXTRA_CRDS replaces the corpus, to measure other projects.
		roots := filepath.SplitList(os.Getenv("FIELDGUIDE_EXTRA_CRDS"))
		if len(roots) == 0 {
			roots = append(corpus.ListOperators(), corpus.Path("corpus/odd"))
		}
		server.testCRDs(t, readManifestCRDs(t, roots))
	})
}

func (s manifestServer) testBuiltInKinds(t *testing.T) {
	dir := buildSite(t, site.Options{Sources: []string{corpus.Path("corpus/kubernetes/v1.34/swagger.json")}, Packed: new(true)})
	_, lists, err := must(discovery.NewDiscoveryClientForConfig(s.config)).ServerGroupsAndResources()
	requireNoError(t, err)
	// A Binding needs an existing Pod, and a CertificateSigningRequest needs the reader's own key.
	incompleteKinds := []string{"Binding", "CertificateSigningRequest"}
	acceptedCount := 0
	for _, list := range lists {
		version := must(runtimeschema.ParseGroupVersion(list.GroupVersion))
		for _, resource := range list.APIResources {
			if strings.Contains(resource.Name, "/") || !slices.Contains(resource.Verbs, "create") {
				continue
			}
			id := link.Kind{Group: version.Group, Version: version.Version, Kind: resource.Kind}
			isMarked, err := s.createManifest(t, dir, id, resource.Name, resource.Namespaced)
			switch isIncomplete := slices.Contains(incompleteKinds, id.Kind); {
			case isMarked != isIncomplete || err != nil && !isIncomplete:
				t.Errorf("%s (marked incomplete: %v): %v", id, isMarked, err)
			case err == nil:
				acceptedCount++
			}
		}
	}
	t.Logf("%d built-in kinds accepted", acceptedCount)
	if acceptedCount < 60 {
		t.Error("expected at least 60")
	}
}

func (s manifestServer) testCRDs(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition) {
	definitions := s.client.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	sourceDir := makeTempDir(t)
	crds = slices.DeleteFunc(crds, func(crd *apiextensionsv1.CustomResourceDefinition) bool {
		crd.Spec.Conversion = nil // a webhook would make the server call out
		data := must(yaml.Marshal(crd))
		var object unstructured.Unstructured
		requireNoError(t, yaml.Unmarshal(data, &object))
		if _, err := definitions.Create(t.Context(), &object, metav1.CreateOptions{}); err != nil {
			t.Logf("the server rejects the CRD %s: %.200v", crd.Name, err)
			return true
		}
		writeFile(t, filepath.Join(sourceDir, crd.Name+".json"), string(must(object.MarshalJSON())))
		return false
	})
	dir := buildSite(t, site.Options{Sources: []string{sourceDir}, Packed: new(true)})
	var total, acceptedCount, unmarkedCount int
	for _, crd := range crds {
		for _, version := range crd.Spec.Versions {
			if !version.Served {
				continue
			}
			id := link.Kind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
			isMarked, err := s.createManifest(t, dir, id, crd.Spec.Names.Plural, crd.Spec.Scope == apiextensionsv1.NamespaceScoped)
			total++
			if err == nil {
				acceptedCount++
			} else if !isMarked {
				unmarkedCount++
			}
			if err != nil || isMarked {
				t.Logf("%s (marked incomplete: %v): %.400v", id, isMarked, err)
			}
		}
	}
	t.Logf("%d of %d accepted; %d rejected but not marked incomplete", acceptedCount, total, unmarkedCount)
	if total == 0 || acceptedCount*100 < total*95 || unmarkedCount*100 > total {
		t.Error("expected at least 95% accepted, and at most 1% rejected but not marked")
	}
}

// readManifestCRDs returns the apiextensions.k8s.io/v1 CRDs under roots, one for each name.
func readManifestCRDs(t *testing.T, roots []string) (crds []*apiextensionsv1.CustomResourceDefinition) {
	names := map[string]bool{}
	for _, root := range roots {
		files := must(corpus.ReadFiles(root))
		for _, name := range slices.Sorted(maps.Keys(files)) {
			documents, _ := document.Parse(name, files[name]) // a directory may hold other files
			for _, value := range documents {
				for _, item := range append(slices.Clone(value.Get("items").Items()), *value) {
					if item.Get("apiVersion").String() != "apiextensions.k8s.io/v1" || names[item.Get("metadata", "name").String()] {
						continue
					}
					crd := &apiextensionsv1.CustomResourceDefinition{}
					if err := json.Unmarshal([]byte(item.JSON()), crd); err != nil {
						t.Logf("%s: %v", name, err)
						continue
					}
					names[crd.Name], crds = true, append(crds, crd)
				}
			}
		}
	}
	return crds
}

var (
	manifestBlockPattern = regexp.MustCompile(`(?s)<b>apiVersion</b>: .*?</pre>`)
	manifestTagPattern   = regexp.MustCompile(`<[^>]*>`)
)

// createManifest copies the manifest from a kind's page, and reports whether the page marks it as incomplete.
func (s manifestServer) createManifest(t *testing.T, dir string, id link.Kind, plural string, isNamespaced bool) (isMarked bool, err error) {
	page := readFile(dir, id.Address())
	var object unstructured.Unstructured
	requireNoError(t, yaml.Unmarshal([]byte(html.UnescapeString(manifestTagPattern.ReplaceAllString(manifestBlockPattern.FindString(page), ""))), &object))
	namespace := ""
	if isNamespaced {
		namespace = metav1.NamespaceDefault
	}
	resource := s.client.Resource(runtimeschema.GroupVersionResource{Group: id.Group, Version: id.Version, Resource: plural}).Namespace(namespace)
	// A new CRD is not found until the server has established it.
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		_, err = resource.Create(t.Context(), &object, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
		if !apierrors.IsNotFound(err) || id.Group == "" || time.Now().After(deadline) {
			return strings.Contains(page, "This manifest is incomplete") || strings.Contains(page, "This manifest may be incomplete"), err
		}
	}
}
