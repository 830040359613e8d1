package suite

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/tree"
)

// IsModelPath reports whether a file's extension is one that only models have.
func IsModelPath(path string) bool {
	return slices.Contains([]string{".pict", ".uvl", ".cnf", ".dimacs"}, extensionOf(path))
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
	for _, path := range lists.Filter(files, IsModelPath) {
		if m, err := ReadModelFile(path, ModelOptions{}); err == nil {
			found = append(found, FoundModel{Path: path, Model: m})
		}
	}
	return found, err
}
