package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// target is a platform, written as OS/ARCH.
type target string

var targets = []target{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func (t target) system() string       { return path.Dir(string(t)) }
func (t target) architecture() string { return path.Base(string(t)) }
func (t target) isWindows() bool      { return t.system() == "windows" }

// archive builds the command, and packs it with the documents in the platform's usual format.
func (t target) archive(version string, documents []file) (name string, data []byte, err error) {
	binary, err := t.build(version)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"tway", version, t.system(), t.architecture()}, "_")
	extension, pack := ".tar.gz", packTarGz
	if t.isWindows() {
		extension, pack = ".zip", packZip
	}
	var packed bytes.Buffer
	err = pack(&packed, folder, append([]file{binary}, documents...))
	return folder + extension, packed.Bytes(), err
}

// build compiles the command, with no C library and no paths of this machine in it.
func (t target) build(version string) (file, error) {
	binary := file{name: "tway", mode: 0o755}
	if t.isWindows() {
		binary.name += ".exe"
	}
	folder, err := os.MkdirTemp("", "tway-release")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(folder)
	output := filepath.Join(folder, binary.name)
	// The tag leaves out the option parser's writer of man pages, which is unused but compiles regular expressions at start-up.
	cmd := exec.Command("go", "build", "-trimpath", "-tags", "urfave_cli_no_docs", "-ldflags", "-s -w -X main.release="+version, "-o", output, "./cmd/tway")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system(), "GOARCH="+t.architecture())
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return binary, fmt.Errorf("building for %s: %w", t, err)
	}
	binary.data, err = os.ReadFile(output)
	return binary, err
}
