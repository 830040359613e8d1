package report_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
)

// quietPreferences keep Firefox from using the network by itself.
const quietPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("app.normandy.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("extensions.getAddons.cache.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.newtabpage.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
`

// firefox speaks WebDriver BiDi (https://www.w3.org/TR/webdriver-bidi/), and fails the test on any console message.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	lastID int
	tab    string
}

const bidiOrigin = "http://127.0.0.1"

// startFirefox returns the address at which it listens.
func startFirefox(t *testing.T) string {
	path, profile := findBrowser(t, "TWAY_FIREFOX", "firefox-esr", "firefox"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietPreferences), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.Background(), browserTimeout)
	process := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins="+bidiOrigin, "about:blank")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	log := must(process.StderrPipe())
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// The log ends once the last of its processes has, which frees the profile.
		_, _ = io.Copy(io.Discard, log)
		_ = process.Wait()
		stop()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			return address
		}
	}
	t.Fatal("Firefox ended without listening")
	return ""
}

func openInFirefox(t *testing.T, a *metrics.Audit) page {
	f := &firefox{t: t, socket: must(websocket.Dial(startFirefox(t)+"/session", "", bidiOrigin))}
	_ = f.socket.SetDeadline(time.Now().Add(browserTimeout))
	f.call("session.new", `{"capabilities": {}}`)
	t.Cleanup(func() { f.call("browser.close", "{}") })
	f.call("session.subscribe", `{"events": ["log.entryAdded"]}`)
	f.tab = f.call("browsingContext.create", `{"type": "tab"}`).Context

	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, htmlOf(t, newReport(t, a)), 0o600); err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	f.call("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.tab, address.String()))
	return page{browser: f, t: t, audit: a}
}

// bidiResult has the fields that matter here, of the results of all commands.
type bidiResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails json.RawMessage
}

func (f *firefox) call(method, parameters string) bidiResult {
	f.t.Helper()
	f.lastID++
	if err := websocket.Message.Send(f.socket, fmt.Sprintf(`{"id": %d, "method": %q, "params": %s}`, f.lastID, method, parameters)); err != nil {
		f.t.Fatal(err)
	}
	for {
		var reply struct {
			Type, Message string
			Params        json.RawMessage
			Result        bidiResult
		}
		err := websocket.JSON.Receive(f.socket, &reply)
		switch {
		case err != nil, reply.Type == "error", reply.Result.ExceptionDetails != nil:
			f.t.Fatalf("%s: %v %s %s", method, err, reply.Message, reply.Result.ExceptionDetails)
		case reply.Type == "event":
			f.t.Errorf("console: %s", reply.Params)
		default:
			return reply.Result
		}
	}
}

func (f *firefox) run(expression string) string {
	f.t.Helper()
	return f.call("script.evaluate", fmt.Sprintf(`{"expression": %s, "target": {"context": %q}, "awaitPromise": true}`, must(json.Marshal(expression)), f.tab)).Result.Value
}

func (f *firefox) perform(device string, actions ...string) {
	f.call("input.performActions", fmt.Sprintf(`{"context": %q, "actions": [{"type": %q, "id": %[2]q, "actions": [%s]}]}`, f.tab, device, strings.Join(actions, ",")))
}

func (f *firefox) clickAt(x, y float64) {
	f.perform("pointer", fmt.Sprintf(`{"type": "pointerMove", "x": %.0f, "y": %.0f}`, x, y), `{"type": "pointerDown", "button": 0}`, `{"type": "pointerUp", "button": 0}`)
}

func (f *firefox) press(keys ...key) {
	codes := map[key]string{home: `\uE011`, arrowRight: `\uE014`, arrowDown: `\uE015`, enter: `\uE007`}
	f.perform("key", lists.Map(keys, func(k key) string {
		return fmt.Sprintf(`{"type": "keyDown", "value": "%s"}, {"type": "keyUp", "value": "%[1]s"}`, codes[k])
	})...)
}

func TestFirefoxLoadsDrillsDownAndSlides(t *testing.T) {
	openInFirefox(t, checkout(t)).checkDrillDownAndSlider()
}
