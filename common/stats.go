package common

import (
	"encoding/json"
	"fmt"
	"os"
)

// Stats are the figures that -stats writes, by name. A step adds its own.
type Stats map[string]float64

func (a *App) writeStats() error {
	if a.options.stats == "" {
		return nil
	}
	report := map[string]any{
		"device":              a.GPU.Properties.DeviceName,
		"frames":              a.drawn,
		"validation_messages": a.validation.messages.Load(),
	}
	for name, figure := range a.Stats {
		report[name] = figure
	}
	text, err := json.MarshalIndent(report, "", "  ")
	if err == nil {
		err = os.WriteFile(a.options.stats, append(text, '\n'), 0o644)
	}
	if err != nil {
		return fmt.Errorf("writing statistics: %w", err)
	}
	return nil
}
