"""What a GPU kernel would cost with other registers, blocks or hardware, and why, with no GPU.

>>> warpwise.load("profile.ncu-rep")[0].predict(regs=128).time_us
"""
from ._answers import Answer, Finding, Prediction, Trial
from ._code import Buffer
from ._launch import Launch, from_source, load
from ._library import Error, library
from ._tuning import tune

__all__ = ["Answer", "Buffer", "Error", "Finding", "Launch", "Prediction", "Trial", "from_source", "load", "tune"]
__version__: str = library.warpwise_version().decode()
