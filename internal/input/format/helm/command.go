package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/input/format"
	"example.com/fieldguide/internal/input/format/jsonschema"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/schema/kubernetes"
)

// packagedSubchartPattern matches "charts/a-1.0.0.tgz/a/", which is unpacked to "charts/a-1.0.0/".
var packagedSubchartPattern = lazyregexp.New(`(^|/)(charts/[^/]+)\.tgz/[^/]+/`)

// templateCommand runs helm template on a temporary copy of a chart, so that the chart can come
// from any source and no symbolic link leads out of it.
type templateCommand struct {
	helmPath     string
	directory    string
	kubeVersion  string
	files        map[string][]byte
	crdTemplates []string
	isReduced    bool
}

func newTemplateCommand(ctx context.Context, tree *format.Tree, chart *chart, crdTemplates []string) (*templateCommand, error) {
	helmPath, err := exec.LookPath("helm")
	if err != nil {
		return nil, fmt.Errorf("the chart's templates must be rendered; install Helm, or pass the output of helm template: %w", err)
	}
	command := &templateCommand{
		helmPath: helmPath, crdTemplates: crdTemplates, files: map[string][]byte{},
		kubeVersion: selectKubeVersion(chart.metadata[""].Get("kubeVersion").String()),
	}
	// helm would download the remote references of a schema, and apply .helmignore a second time.
	isCopied := func(relativePath string) bool {
		name := path.Base(relativePath)
		return name != jsonschema.ValuesFileName && name != ignoreFileName && !isPackagedRelease(relativePath) && !chart.ignoreRules.matches(relativePath)
	}
	for relativePath, file := range chart.files {
		if isCopied(relativePath) {
			command.files[relativePath] = file.Data
		}
	}
	isMissing := func(filePath string) bool {
		relativePath := strings.TrimPrefix(filePath, chart.prefix)
		return command.files[relativePath] == nil && isCopied(relativePath)
	}
	err = tree.Walk(ctx, chart.prefix, isMissing, func(file document.File) { command.files[strings.TrimPrefix(file.Path, chart.prefix)] = file.Data })
	if err != nil {
		return nil, err
	}
	if len(chart.missingDependencies) > 0 {
		command.files["templates/_missing-dependencies.tpl"] = generateStubs(command.files)
	}
	return command, command.writeFiles()
}

func (c *templateCommand) writeFiles() (err error) {
	c.close()
	if c.directory, err = os.MkdirTemp("", "fieldguide-chart-"); err != nil {
		return err
	}
	for relativePath, data := range c.files {
		if c.isReduced && isTemplate(relativePath) && !slices.Contains(c.crdTemplates, relativePath) && !isPartial(relativePath) {
			relativePath = path.Join(path.Dir(relativePath), "_"+path.Base(relativePath))
		}
		for packagedSubchartPattern().MatchString(relativePath) {
			relativePath = packagedSubchartPattern().ReplaceAllString(relativePath, "$1$2/")
		}
		target := filepath.Join(c.directory, filepath.FromSlash(relativePath))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, data, 0o600)); err != nil {
			c.close()
			return err
		}
	}
	return nil
}

func (c *templateCommand) close() {
	_ = os.RemoveAll(c.directory) // a leftover temporary directory does not affect the result
}

// run renders the chart. If that fails, such as for a required value or a missing dependency, it
// renders only the templates that may contain CRDs, by making partials of the others.
func (c *templateCommand) run(ctx context.Context, options format.HelmOptions) ([]byte, error) {
	args := []string{"template", c.directory, "--kube-version=" + cmp.Or(options.KubeVersion, c.kubeVersion)}
	for _, file := range options.Files {
		args = append(args, "--values="+file)
	}
	for _, setting := range options.Settings {
		args = append(args, "--set="+setting)
	}
	for _, apiVersion := range options.APIVersions {
		args = append(args, "--api-versions="+apiVersion)
	}
	output, err := exec.CommandContext(ctx, c.helmPath, args...).Output()
	exitErr, hasExited := errors.AsType[*exec.ExitError](err)
	if !hasExited {
		return output, err
	}
	if !c.isReduced {
		c.isReduced = true
		if err := c.writeFiles(); err != nil {
			return nil, err
		}
		return c.run(ctx, options)
	}
	message := strings.ReplaceAll(string(exitErr.Stderr), c.directory, ".")
	return nil, fmt.Errorf("helm template failed: %s", strings.Join(strings.Fields(message), " "))
}

// selectKubeVersion returns the newest known Kubernetes version that satisfies a chart's
// kubeVersion, or else the oldest later one. helm's own default depends on its release.
func selectKubeVersion(kubeVersion string) string {
	const maxPatch, maxFutureMinors = 30, 20
	newest := semver.MustParse(kubernetes.NewestRelease())
	constraint, err := semver.NewConstraint(kubeVersion)
	if err != nil { // there is none, or helm reports it
		return newest.String()
	}
	for i := range newest.Minor() + maxFutureMinors {
		minor := i
		if i <= newest.Minor() {
			minor = newest.Minor() - i
		}
		for patch := range uint64(maxPatch) {
			if version := semver.New(1, minor, patch, "", ""); constraint.Check(version) {
				return version.String()
			}
		}
	}
	return newest.String()
}
