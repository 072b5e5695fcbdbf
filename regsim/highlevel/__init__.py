"""The vendor's high-level vector calls, and the host's helpers for their scratch and tilings."""

from regsim.exports import export_imported
from regsim.highlevel.activations import *
from regsim.highlevel.after_softmax import *
from regsim.highlevel.algorithms import *
from regsim.highlevel.arithmetic import *
from regsim.highlevel.elementary import *
from regsim.highlevel.filling import *
from regsim.highlevel.filtering import *
from regsim.highlevel.lanewise_scratch import *
from regsim.highlevel.logic import *
from regsim.highlevel.norm_tilings import *
from regsim.highlevel.normalisation import *
from regsim.highlevel.philox import *
from regsim.highlevel.quantisation import *
from regsim.highlevel.reductions import *
from regsim.highlevel.reshaping import *
from regsim.highlevel.row_scratch import *
from regsim.highlevel.softmax import *
from regsim.highlevel.softmax_shapes import *
from regsim.highlevel.sorting import *
from regsim.highlevel.sums import *
from regsim.highlevel.topk import *

export_imported(globals())
