package acceptance

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/fieldguide/internal/testing/prereq"
)

func (c *cluster) testKubeconform(t *testing.T) {
	prereq.RequirePrograms(t, "kubeconform")
	runKubeconform := func(format, manifests string) (string, error) {
		// kubeconform uses the version as the group of core kinds.
		command := exec.Command("kubeconform", "-output", format, "-summary",
			"-schema-location", filepath.Join(c.site, "-/schemas/{{if eq .Group `v1`}}core{{else}}{{.Group}}{{end}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"))
		command.Stdin = strings.NewReader(manifests)
		out, err := command.CombinedOutput()
		return string(out), err
	}
	const valid = `apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: shop, labels: {app: web}}
spec: {secretName: web, issuerRef: {name: ca}, privateKey: {algorithm: RSA}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, creationTimestamp: null}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {spec: {containers: [{name: web, imagePullPolicy: Always, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80, targetPort: http}, {port: 81, targetPort: 8081}]}
`
	out, err := runKubeconform("text", valid)
	assertContains(t, "valid manifests", out, "Valid: 3, Invalid: 0, Errors: 0, Skipped: 0")
	if err != nil {
		t.Error(err)
	}
	var cases []messageCase
	for _, edit := range [][]string{
		{"Certificate spec.privateKey.algorithm, Deployment spec.replicas", "RSA", "DSA", "replicas: 2", "replicas: two"},
		{"Certificate spec.secretName, Service spec.ports.port", "secretName: web, ", "", "port: 81", "port: high"},
		{"Deployment spec.template.spec.containers ~spec.template.spec.containers.resources", "resources", "resource"},
		{"Certificate metadata.labels, Deployment spec.template.spec.containers.resources.limits",
			"labels: {app: web}", "labels: {example.com/a.b: 1}", "cpu: 1", "cpu: [1]"},
	} {
		for _, format := range []string{"text", "pretty", "json", "junit", "tap"} {
			out, err := runKubeconform(format, strings.NewReplacer(edit[1:]...).Replace(valid))
			if err == nil {
				t.Errorf("%q is accepted", edit[1:])
			}
			cases = append(cases, messageCase{ID: format + " " + edit[0], Message: out, Expect: parseExpectedPages(edit[0])})
		}
	}
	c.requireLinks(t, cases, 3, 100) // every third case still covers each format
}
