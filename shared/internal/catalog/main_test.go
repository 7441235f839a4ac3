package catalog_test

import (
	"testing"

	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }
