"""Running the process tests on the program for Windows, when OUTFLANK_BIN names outflank.exe."""

import os

UNDER_WINE = os.environ.get("OUTFLANK_BIN", "").endswith(".exe")

# The tests that cannot pass there, by the reason. A name may be a file's, or a test's.
SKIPPED = {
    "its fake engines are programs for Linux, which Wine cannot give pipes": """
        test_match_check.py test_match_engine_files.py test_match_evidence.py test_match_faults.py
        test_match_limits.py test_match_resume.py""",
    "Windows has no SIGTERM or SIGHUP": """
        test_sigterm_answers_what_is_in_hand test_connect_ends_with_the_conversation
        test_a_terminal_shows_progress_and_an_interrupt_saves""",
    "Windows has no FIFOs, and no pipes that refuse to block": """
        test_one_signal_ends_the_wait_for_a_named_pipe
        test_pipes_that_do_not_block_are_waited_for""",
    "Wine cannot look into a pipe of Linux, to see a pause or that its reader has gone": """
        test_each_row_is_answered_as_it_comes_and_one_signal_ends_the_wait
        test_a_late_line_that_would_have_changed_its_game_is_an_error
        test_other_late_lines_are_read_as_in_a_file test_a_review_ends_when_python_is_killed""",
    "Wine hides the links and the owners of Linux": """
        test_two_outputs_cannot_share_a_new_file test_a_loop_of_links_is_left_alone
        test_a_save_goes_through_links_to_a_file_that_is_not_there_yet
        test_a_save_keeps_the_owner_the_group_and_the_mode""",
    "it makes writes fail by means of Linux": "test_failed_writes.py test_a_full_disk",
    "it finds the browser and the data folder as on Linux": """
        test_it_opens_the_browser_with_the_game_and_uses_the_data_folder""",
    "Wine's console does not draw ANSI sequences": """
        test_play_screen.py test_progress_ctrl_c_and_resume""",
}


def reason_to_skip(test):
    names = {test.path.name, test.originalname}
    return next((reason for reason, listed in SKIPPED.items() if names & set(listed.split())), None)


def launcher_for(program):
    """A script that Linux can start. Windows adds `.exe` to its name, and so finds the program."""
    script = program.with_suffix("")
    draft = program.with_suffix(f".{os.getpid()}")
    # Wine finds its server under TMPDIR, which a test may change.
    folder = f"TMPDIR='{os.environ['TMPDIR']}'" if "TMPDIR" in os.environ else "unset TMPDIR"
    draft.write_text(f"#!/bin/sh\n{folder}\nexec wine '{program}' \"$@\"\n")
    draft.chmod(0o755)
    return draft.replace(script)
