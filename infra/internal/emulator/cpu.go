package emulator

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// CPUTime is the processor time that the function's process has used, in user and kernel mode.
func (f *Function) CPUTime() (time.Duration, error) {
	process, err := f.process()
	if err != nil {
		return 0, err
	}
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process.Pid))
	if err != nil {
		return 0, err
	}
	// Fields are counted from after the program's name, which may have spaces in it.
	const utime, stime, tick = 11, 12, 10 * time.Millisecond
	fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
	var total time.Duration
	for _, field := range fields[utime : stime+1] {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return 0, err
		}
		total += time.Duration(ticks) * tick
	}
	return total, nil
}
