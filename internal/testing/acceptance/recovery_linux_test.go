package acceptance

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/fieldguide/internal/testing/prereq"
	"example.com/fieldguide/site"
)

// writeTwoSources returns sources of about 2,000 pages each, which share some and differ in the rest.
func writeTwoSources(t *testing.T) (older, newer string) {
	source := func(from int, description string) string {
		var files []string
		for kind := from; kind < from+10; kind++ {
			var fields []string
			for field := range 170 {
				fields = append(fields, fmt.Sprintf("f%d: {type: string, description: %s}", field+from, description))
			}
			files = append(files, fmt.Sprint(kind, ".yaml"), formatCRD(fmt.Sprint("Kind", kind), strings.Join(fields, ", ")))
		}
		return writeTree(t, files...)
	}
	return source(0, "Old."), source(5, "New.")
}

var userFiles = []string{"CNAME", ".git/HEAD", "notes.html", "example.com/v1/Kind0/mine.html", "-/data/mine.js"}

func addUserFiles(t *testing.T, dir string) string {
	for _, name := range userFiles {
		writeFile(t, filepath.Join(dir, name), "mine")
	}
	return dir
}

// outputMode is a value of --format, or "packed".
type outputMode string

func forEachOutputMode(t *testing.T, test func(t *testing.T, mode outputMode)) {
	for _, mode := range []outputMode{"html", "packed", "docusaurus"} {
		t.Run(string(mode), func(t *testing.T) { test(t, mode) })
	}
}

func (m outputMode) newBuildCommand(source, dir string) *exec.Cmd {
	flag := "--format=" + string(m)
	if m == "packed" {
		flag = "--packed"
	}
	return exec.Command(getBinaryPath(), "build", source, "-o", dir, flag)
}

// hashCleanBuild returns the hashes of a build into an empty directory, with the user's files added.
func (m outputMode) hashCleanBuild(t *testing.T, source string) map[string][32]byte {
	dir := makeTempDir(t)
	requireNoError(t, m.newBuildCommand(source, dir).Run())
	return hashFiles(addUserFiles(t, dir))
}

// assertRecovery builds again, and expects a clean build's bytes beside the user's files.
func assertRecovery(t *testing.T, mode outputMode, dir, source string) {
	t.Helper()
	if out, err := mode.newBuildCommand(source, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	actual, expected := hashFiles(dir), mode.hashCleanBuild(t, source)
	if !maps.Equal(actual, expected) {
		t.Fatalf("%d files differ from a clean build's %d", len(actual), len(expected))
	}
}

func TestInterruptedBuildsRecover(t *testing.T) { forEachOutputMode(t, testInterruptedBuildsRecover) }

func testInterruptedBuildsRecover(t *testing.T, mode outputMode) {
	older, newer := writeTwoSources(t)
	random := rand.New(rand.NewPCG(1, 2))
	dir, stopped := addUserFiles(t, makeTempDir(t)), 0
	for round := range 16 {
		command := mode.newBuildCommand([]string{older, newer}[round%2], dir)
		before, _ := os.ReadFile(filepath.Join(dir, ".fieldguide-files"))
		requireNoError(t, command.Start())
		// The manifest changes first, so waiting for it interrupts the writing of pages.
		for wait := time.Now(); round%4 > 0 && time.Since(wait) < time.Second; time.Sleep(200 * time.Microsecond) {
			if now, _ := os.ReadFile(filepath.Join(dir, ".fieldguide-files")); !bytes.Equal(now, before) {
				break
			}
		}
		time.Sleep(time.Duration(random.IntN(25_000)) * time.Microsecond)
		requireNoError(t, command.Process.Signal([]os.Signal{os.Kill, os.Interrupt}[random.IntN(2)]))
		if command.Wait() != nil {
			stopped++
		} else if !maps.Equal(hashFiles(dir), mode.hashCleanBuild(t, command.Args[2])) {
			t.Fatal("an unfinished build reported success")
		}
		if round%3 == 2 {
			assertRecovery(t, mode, dir, []string{older, newer}[round%2])
		}
	}
	if stopped == 0 {
		t.Error("no build was stopped")
	}
}

func TestTwoBuildsIntoOneDirectory(t *testing.T) { forEachOutputMode(t, testTwoBuildsIntoOneDirectory) }

func testTwoBuildsIntoOneDirectory(t *testing.T, mode outputMode) {
	older, newer := writeTwoSources(t)
	dir := addUserFiles(t, makeTempDir(t))
	first, second := mode.newBuildCommand(older, dir), mode.newBuildCommand(newer, dir)
	requireNoError(t, errors.Join(first.Start(), second.Start(), first.Wait(), second.Wait()))
	isClean := func(source string) bool {
		return maps.Equal(hashFiles(dir), mode.hashCleanBuild(t, source))
	}
	if !isClean(older) && !isClean(newer) {
		t.Error("the directory holds a mixture")
	}
	assertRecovery(t, mode, dir, older)
}

func TestCorruptionIsRepaired(t *testing.T) {
	const mode outputMode = "html"
	older, newer := writeTwoSources(t)
	const page = "/example.com/v1/Kind5/spec.f9.html"
	for name, corrupt := range map[string]func(dir string){
		"manifest missing":   func(dir string) { requireNoError(t, os.Remove(dir+"/.fieldguide-files")) },
		"manifest truncated": func(dir string) { requireNoError(t, os.Truncate(dir+"/.fieldguide-files", 700)) },
		"manifest rewritten": func(dir string) { writeFile(t, dir+"/.fieldguide-files", "/\n0 CNAME\n0 notes.html\n") },
		"page missing":       func(dir string) { requireNoError(t, os.Remove(dir+page)) },
		"page emptied":       func(dir string) { requireNoError(t, os.Truncate(dir+page, 0)) },
		"page truncated":     func(dir string) { requireNoError(t, os.Truncate(dir+page, 20)) },
		"page edited":        func(dir string) { writeFile(t, dir+page, strings.ReplaceAll(readFile(dir, page), "Old", "Odd")) },
	} {
		for _, next := range []string{older, newer} {
			t.Run(name, func(t *testing.T) {
				dir := addUserFiles(t, makeTempDir(t))
				requireNoError(t, mode.newBuildCommand(older, dir).Run())
				time.Sleep(10 * time.Millisecond) // file times are this coarse
				corrupt(dir)
				assertRecovery(t, mode, dir, next)
			})
		}
	}
}

func TestFullDisk(t *testing.T) { forEachOutputMode(t, testFullDisk) }

func testFullDisk(t *testing.T, mode outputMode) {
	older, newer := writeTwoSources(t)
	dir := makeTempDir(t)
	prereq.SkipUnless(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=200k") == nil, "permission to mount a small file system")
	defer func() { requireNoError(t, syscall.Unmount(dir, 0)) }()
	out, err := mode.newBuildCommand(older, addUserFiles(t, dir)).CombinedOutput()
	assertContains(t, "message", string(out), "no space left on device", "!built")
	if err == nil {
		t.Error("it reported success")
	}
	requireNoError(t, syscall.Mount("tmpfs", dir, "tmpfs", syscall.MS_REMOUNT, "size=100m"))
	assertRecovery(t, mode, dir, newer)
}

func TestUnwritableDirectory(t *testing.T) {
	const mode outputMode = "html"
	older, newer := writeTwoSources(t)
	dir := addUserFiles(t, buildSite(t, site.Options{Sources: []string{older}}))
	before := hashFiles(dir)
	requireNoError(t, errors.Join(os.Chmod(newer, 0o755), os.Chmod(dir, 0o555)))
	command := mode.newBuildCommand(newer, dir)
	if os.Geteuid() == 0 { // root may write anywhere
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	out, err := command.CombinedOutput()
	assertContains(t, "message", string(out), "cannot write", "permission denied")
	if err == nil || !maps.Equal(hashFiles(dir), before) {
		t.Error("it reported success, or changed the site")
	}
	requireNoError(t, os.Chmod(dir, 0o755))
	assertRecovery(t, mode, dir, newer)
}
