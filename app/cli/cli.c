#include "app/cli/exit_status.h"
