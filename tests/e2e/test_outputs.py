"""Outputs that are not plain new files, and interruptions while they are written."""

import fcntl
import os
import signal
import struct
import termios
from pathlib import Path

import pytest

from support import (
    PATIENCE,
    in_shell,
    refusal,
    result,
    running,
    saved_games,
    scenario,
    unshare,
    wait_until,
    wait_until_busy,
)

STUDY = ["--games", 100, "--seed", 1]


def test_a_private_file_stays_private(tmp_path):
    run = [*STUDY, "--report", tmp_path / "page", "--checkpoint", tmp_path / "saved"]
    result(*run)
    for file in tmp_path.iterdir():
        file.chmod(0o600)
    result(*run, "--games", 200)
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 2


def test_two_outputs_cannot_meet_behind_a_dangling_link(tmp_path):
    (tmp_path / "link").symlink_to("target")
    assert "overwrite" in refusal(*STUDY, "--report", tmp_path / "link", "--checkpoint", tmp_path / "target")
    result(*STUDY, "--checkpoint", tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and saved_games(tmp_path / "target") == 100


@pytest.mark.parametrize("folder", ["true", "mount --rbind in in && mount -o remount,bind,ro in"])
def test_a_file_that_is_mounted_by_itself_is_written(tmp_path, folder):
    result(*STUDY, "--checkpoint", tmp_path / "saved")
    script = f"""mkdir in && touch page in/page in/saved && {folder} && mount --bind page in/page &&
        mount --bind saved in/saved && "$0" --games 200 --report in/page --checkpoint in/saved"""
    done = in_shell(script, cwd=tmp_path, within=unshare("--mount"))
    assert done.returncode == 0, done.stderr
    assert saved_games(tmp_path / "saved") == 200 and "</html>" in (tmp_path / "page").read_text()


@pytest.mark.parametrize("flag, written", [("--record", "dicegame-record/1"), ("--report", "</html>")])
@pytest.mark.parametrize("output", ["/dev/stderr 2>>log", "/dev/fd/5 5>>log", "log 2>>log"])
def test_a_log_that_is_named_as_an_output_is_added_to(tmp_path, flag, written, output):
    (tmp_path / "log").write_text("yesterday\n")
    assert in_shell(f'"$0" --seed 1 {flag} {output}', cwd=tmp_path).returncode == 0
    assert (tmp_path / "log").read_text().startswith("yesterday\n") and written in (
        tmp_path / "log"
    ).read_text()


@pytest.mark.parametrize("closing", [">&-", "1</dev/null"])
def test_with_nowhere_to_print_nothing_is_played(tmp_path, closing):
    done = in_shell(f'"$0" --games 1e15 --checkpoint saved {closing}', cwd=tmp_path)
    assert done.returncode == 2 and "standard output is closed" in done.stderr and not os.listdir(tmp_path)


def test_a_save_is_synced_with_its_folder(tmp_path):
    done = in_shell('strace -f -y -e trace=fsync,/rename "$0" --games 9 --checkpoint saved', cwd=tmp_path)
    after_rename = done.stderr.rpartition("rename")[2]
    assert "fsync(" in after_rename and f"<{tmp_path}>)" in after_rename


def terminated(process):
    process.send_signal(signal.SIGTERM)
    return process.wait(PATIENCE)


@pytest.mark.parametrize("flag", ["--record", "--report"])
def test_one_sigterm_ends_the_wait_for_a_fifo(tmp_path, flag):
    os.mkfifo(tmp_path / "fifo")
    with running("--seed", 1, flag, tmp_path / "fifo") as process:
        wait_until(
            lambda: "fifo" in (wait := Path(f"/proc/{process.pid}/wchan").read_text()) or "partner" in wait
        )
        assert terminated(process) == 130


@pytest.mark.parametrize("flags", [["-n", 50_000], ["-n", 5000, "--games", 2, "--format", "csv"]])
@pytest.mark.parametrize("is_read", [False, True])
def test_one_sigterm_ends_the_wait_for_a_full_pipe(flags, is_read):
    with running("--seed", 1, *flags) as process:
        wait_until(
            lambda: struct.unpack("i", fcntl.ioctl(process.stdout, termios.FIONREAD, b"0000"))[0] > 60_000
        )
        process.send_signal(signal.SIGTERM)
        if is_read:
            process.communicate(timeout=PATIENCE)
        assert process.wait(PATIENCE) == 130


def test_one_sigterm_ends_a_partial_result_that_no_one_reads(tmp_path):
    with running(
        "run", scenario(tmp_path, "race", {"count": 5000}, games=10**15), "--format", "csv"
    ) as process:
        wait_until_busy(process)
        assert terminated(process) == 130
