// Runs the command of a finding as a user would: in a shell.
#ifndef CB_TESTS_INSPECT_CHECK_REPRODUCE_H
#define CB_TESTS_INSPECT_CHECK_REPRODUCE_H

// Fails the test unless the line exits with that code, and prints `part`.
void assert_reproduces(const char *line, int exit_code, const char *part);

#endif
