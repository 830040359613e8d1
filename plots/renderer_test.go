package plots

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The SVGs, as LibreOffice draws them, are compared with the PNGs, which gonum draws.
func TestSVGRendersAlikeInLibreOffice(t *testing.T) {
	soffice, err := exec.LookPath("soffice")
	if err != nil {
		t.Skip("LibreOffice is not installed")
	}
	dir, all := t.TempDir(), samples(t)
	names := []string{"curve", "lines", "bars-suites", "heatmap", "heatmap-100", "waived-matrix", "frequency", "trend-45"}
	args := []string{"-env:UserInstallation=file://" + filepath.ToSlash(filepath.Join(dir, "profile")), "--headless", "--convert-to", "png", "--outdir", dir}
	for _, name := range names {
		svg, _ := written(t, all[name], SVG, Options{})
		path := filepath.Join(dir, name+".svg")
		if err := os.WriteFile(path, svg, 0o666); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	output, err := exec.CommandContext(t.Context(), soffice, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if bytes.Contains(output, []byte("could not be loaded")) {
		t.Skip("this LibreOffice has no Draw")
	}
	for _, name := range names {
		theirs, err := os.ReadFile(filepath.Join(dir, name+".png"))
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		ours, _ := written(t, all[name], PNG, Options{})
		const mostUnlike = 0.02 // LibreOffice may have another font
		got := mosaic(t, theirs)
		share := unlike(got, mosaic(t, ours))
		if share > mostUnlike {
			t.Errorf("%.1f%% of %s differs", 100*share, name)
		}
		if unlike(got, mosaic(t, withoutLabels(t, all[name]))) <= 2*share {
			t.Errorf("the labels of %s are missing or misplaced", name)
		}
	}
}

func withoutLabels(t *testing.T, c *Chart) []byte {
	p := laidOut(t, c, Options{})
	p.labels = nil
	var file bytes.Buffer
	if err := writePNG(&file, p); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// mosaic is the mean colours of a picture's tiles, each about as large as a short word.
func mosaic(t *testing.T, file []byte) (tiles []color.RGBA) {
	const across, down = 32, 18
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for i := range across * down {
		x, y := i%across, i/across
		tiles = append(tiles, meanColour(picture, image.Rect(x*size.X/across, y*size.Y/down, (x+1)*size.X/across, (y+1)*size.Y/down)))
	}
	return tiles
}

func meanColour(picture image.Image, tile image.Rectangle) color.RGBA {
	var r, g, b int
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			c := toRGBA(picture.At(x, y))
			r += int(c.R)
			g += int(c.G)
			b += int(c.B)
		}
	}
	n := tile.Dx() * tile.Dy()
	return color.RGBA{R: uint8(r / n), G: uint8(g / n), B: uint8(b / n)}
}

// unlike is the share of the tiles whose colours differ plainly.
func unlike(a, b []color.RGBA) float64 {
	const plainly = 24
	apart := func(x, y uint8) bool { return max(x, y)-min(x, y) > plainly }
	n := 0
	for i := range a {
		if apart(a[i].R, b[i].R) || apart(a[i].G, b[i].G) || apart(a[i].B, b[i].B) {
			n++
		}
	}
	return float64(n) / float64(len(a))
}
