package suite

import (
	"context"
	"os"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/tree"
)

// IsModelFile reports whether a file has an extension that only models have, or is FeatureIDE's XML.
func IsModelFile(path string) bool {
	if extensionOf(path) != ".xml" {
		return slices.Contains([]string{".pict", ".uvl", ".cnf", ".dimacs"}, extensionOf(path))
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	start, _, err := readStart(path)
	return err == nil && model.IsFeatureIDE(start)
}

// FoundModel is a model with the path of its file.
type FoundModel struct {
	Path  string
	Model *model.Model
}

// FindModels reads the models in a folder and below it, and passes over any that is faulty.
func FindModels(ctx context.Context, folder string) ([]FoundModel, error) {
	files, err := tree.Files(ctx, folder)
	var found []FoundModel
	for _, path := range lists.Filter(files, IsModelFile) {
		if m, err := ReadModelFile(path, ModelOptions{}); err == nil {
			found = append(found, FoundModel{Path: path, Model: m})
		}
	}
	return found, err
}
