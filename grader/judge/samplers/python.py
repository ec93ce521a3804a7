"""Runs a slow Python program, samples its stacks, prints the samples as hot_lines.cpp reads them, and ends it."""
import dis
import os
import runpy
import sys
import threading
import time
from types import FrameType


def place_of(frame: FrameType) -> str:
    # The jump that ends a loop's body may have no line of its own.
    starts = [line for offset, line in dis.findlinestarts(frame.f_code) if offset <= frame.f_lasti and line]
    return f"{frame.f_code.co_filename}:{frame.f_lineno or (starts or [0])[-1]}"


def take_samples() -> None:
    duration = int(os.environ["GRADER_SAMPLE_US"]) / 1e6
    last = time.process_time()
    while last < duration:
        time.sleep(duration / 100)
        # One long call can keep this thread waiting, so a sample weighs the time since the last.
        weight = round((time.process_time() - last) * 1e6)
        for thread, frame in sys._current_frames().items():
            if thread == threading.get_ident() or frame.f_code.co_filename == threading.__file__:
                continue
            places = [place_of(frame)]
            while frame.f_back and len(places) < 12:
                frame = frame.f_back
                places.append(place_of(frame))
            os.write(2, "\t".join(["\n@sample", str(weight), *places, "\n"]).encode(errors="replace"))
        last = time.process_time()
    os._exit(0)


del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
threading.Thread(target=take_samples, daemon=True).start()
runpy.run_path(sys.argv[0], run_name="__main__")
