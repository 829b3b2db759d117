// Package config reads fieldguide.yaml.
package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/fieldguide/internal/diag"
	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/download"
)

// FileName is the configuration that commands use by default.
const FileName = "fieldguide.yaml"

// FormatHTML is the default output format.
const FormatHTML = "html"

// Formats lists the values of the key format.
var Formats = []string{FormatHTML, "markdown", "mkdocs", "docusaurus", "hugo"}

// Config describes a site. Paths in it are relative to Dir.
type Config struct {
	Dir  string
	Text []byte

	Title       string
	Description string
	BaseURL     string // has a trailing slash, if set
	Repository  string
	Format      string
	Packed      bool
	Content     string
	NoContent   bool
	Theme       Theme
	Projects    []Project
	Rules       []Rule
	Owners      []Owner
	Changes     Changes
}

// Theme is the key theme.
type Theme struct {
	Logo, Accent, Directory string
	CSS                     []string
}

// Rule hides a kind or a field, or else sets its deprecation; an empty Deprecation clears it.
type Rule struct {
	diag.Position
	Reference   string
	Hide        bool
	Deprecation string
}

// Owner selects the project whose copy of a kind the site shows.
type Owner struct {
	diag.Position
	Reference, Project string
}

// Load reads a configuration file and reports all its errors.
func Load(file string) (*Config, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, diag.Position{File: file}.Errorf(diag.CodeInvalidConfig, "%w", errors.Unwrap(err))
	}
	values, err := document.Parse(file, text)
	if err != nil {
		return nil, err
	}
	config := &Config{Dir: filepath.Dir(file), Text: text}
	d := &decoder{file: file}
	if len(values) > 1 {
		d.addError(values[1], "the configuration must be one YAML document, not %d", len(values))
	}
	if len(values) > 0 {
		d.decodeConfig(values[0], config)
	}
	return config, d.errs.Err()
}

// NormalizeBaseURL validates a site's URL and adds a trailing slash.
func NormalizeBaseURL(baseURL string) (string, error) {
	parsed, err := url.Parse(baseURL)
	if err != nil || !isPublicURL(parsed) || parsed.RawQuery != "" || parsed.Fragment != "" {
		return "", fmt.Errorf("baseURL %q must be an HTTP(S) URL with no credentials, query or fragment, such as https://example.github.io/apis/", download.Redact(baseURL))
	}
	return strings.TrimSuffix(parsed.String(), "/") + "/", nil
}

func isPublicURL(parsed *url.URL) bool {
	return (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "" && parsed.User == nil
}

// ValidateFormat checks the values of the keys format and packed.
func ValidateFormat(format string, packed bool) error {
	switch {
	case !slices.Contains(Formats, format):
		return fmt.Errorf("format %q is not one of %s", format, strings.Join(Formats, ", "))
	case packed && format != FormatHTML:
		return fmt.Errorf("packed requires format %s, not %q", FormatHTML, format)
	}
	return nil
}

func (d *decoder) decodeConfig(value *document.Value, c *Config) {
	known := keyHandlers{
		"title":       d.setString(&c.Title),
		"description": d.setString(&c.Description),
		"format":      d.setString(&c.Format),
		"packed":      d.setBool(&c.Packed),
		"content": func(v *document.Value) {
			if c.NoContent = v.False(); !c.NoContent {
				d.setString(&c.Content)(v)
			}
		},
		"baseURL": func(v *document.Value) {
			var err error
			if c.BaseURL, err = NormalizeBaseURL(v.Text); err != nil && v.Text != "" {
				d.addError(v, "%w", err)
			}
		},
		"repository": func(v *document.Value) {
			if parsed, err := url.Parse(v.Text); err != nil || !isPublicURL(parsed) {
				d.addError(v, "repository %q must be an HTTP(S) URL with no credentials", download.Redact(v.Text))
			}
			c.Repository = v.Text
		},
		"theme":    func(v *document.Value) { d.decodeTheme(v, &c.Theme) },
		"projects": d.visitItems(func(v *document.Value) { c.Projects = append(c.Projects, d.decodeProject(v, c.Projects)) }),
		"hide": d.visitItems(func(v *document.Value) {
			rule := Rule{Position: d.getPosition(v), Hide: true}
			d.setString(&rule.Reference)(v)
			c.Rules = append(c.Rules, rule)
		}),
		"deprecations": d.visitMembers(func(v *document.Value) { c.Rules = append(c.Rules, d.decodeDeprecation(v)) }),
		"owners":       d.visitMembers(func(v *document.Value) { c.Owners = append(c.Owners, Owner{d.getPosition(v), v.Key, v.Text}) }),
	}
	maps.Copy(known, d.listChangeKeys(&c.Changes))
	d.decodeObject(value, known)
	if c.Format != "" {
		if err := ValidateFormat(c.Format, c.Packed); err != nil {
			d.addError(value.Get("format"), "%w", err)
		}
	}
	for _, owner := range c.Owners {
		if !hasProject(c.Projects, owner.Project) {
			d.errs.Add(owner.Errorf(diag.CodeInvalidConfig, "there is no project named %q", owner.Project))
		}
	}
}

func (d *decoder) decodeDeprecation(value *document.Value) Rule {
	rule := Rule{Position: d.getPosition(value), Reference: value.Key}
	if value.Is(document.String) {
		rule.Deprecation = value.Text
	}
	if rule.Deprecation == "" && !value.False() {
		d.addError(value, "the deprecation of %q must be the sentence to show, or false to clear it", value.Key)
	}
	return rule
}

func (d *decoder) decodeTheme(value *document.Value, theme *Theme) {
	d.decodeObject(value, keyHandlers{
		"logo":   d.setString(&theme.Logo),
		"folder": d.setString(&theme.Directory),
		"css":    d.appendStrings(&theme.CSS),
		"accent": func(v *document.Value) {
			theme.Accent = v.Text
			if !regexp.MustCompile(`^#([0-9a-fA-F]{3}){1,2}$`).MatchString(v.Text) {
				d.addError(v, `accent %q must be a hexadecimal color in quotes, such as "#0b6bcb"`, v.Text)
			}
		},
	})
}
