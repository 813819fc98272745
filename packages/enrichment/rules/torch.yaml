lines: final
rules:
  - code: torch/checkpoint-damaged
    kind: input
    retry: after-change
    patterns:
      - "PytorchStreamReader failed (?:reading|locating)|Error while deserializing header"
    title: a checkpoint is damaged
    summary: "A model's file is cut short or is no checkpoint: {{clip said 220}}"
    actions:
      - "Fetch or save it again. A job that was stopped while saving, or a Git LFS pointer, leaves such a file."
    examples:
      matches:
        - "RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory"
      misses:
        - "RuntimeError: PytorchStreamWriter failed writing file data/3: file write failed"

  - code: torch/checkpoint-of-another-model
    kind: input
    retry: after-change
    patterns:
      - 'in loading state_dict for (?<model>\w+)'
    captures:
      - '(?<detail>(?:Missing|Unexpected) key\(s\) in state_dict.+|size mismatch for .+)'
    title: the checkpoint does not fit the model
    summary: "The checkpoint does not fit the model {{model}}{{#if detail}}: {{clip detail 200}}{{else}}.{{/if}}"
    actions:
      - "Build the model with the settings that it was trained with. Keys that begin with `module.` were saved from `DataParallel`."
    examples:
      matches:
        - "RuntimeError: Error(s) in loading state_dict for Net:\n\tMissing key(s) in state_dict: \"fc.weight\"."
      misses:
        - "KeyError: 'state_dict'"

  - code: torch/checkpoint-holds-code
    kind: command
    retry: after-change
    patterns: [Weights only load failed]
    requires:
      - "Unsupported (?:global|class)"
    title: PyTorch refused a checkpoint that holds objects
    summary: The checkpoint holds more than weights, and since PyTorch 2.6 `torch.load` refuses that by default.
    actions:
      - If you trust the file, pass `weights_only=False` or set `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1`. Loading it then runs its code.
    examples:
      matches:
        - "_pickle.UnpicklingError: Weights only load failed. This file can still be loaded.\n\tWeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace"
      misses:
        - "_pickle.UnpicklingError: Weights only load failed. WeightsUnpickler error: Unsupported operand 60"

  - code: torch/ranks-out-of-step
    kind: timeout
    priority: 35
    confidence: possible
    patterns:
      - "Watchdog caught collective operation timeout"
    # The rank that they waited for has said why.
    unless: ['^(?:\[rank\d+\]: )?(?:Key|Index|Value|Type|Attribute|Name|ZeroDivision|Assertion|OS)Error\b']
    title: the ranks waited too long for one another
    summary: A collective operation of NCCL timed out, because one rank died, hung or took much longer than the others.
    actions:
      - Look for an earlier error of another rank. If one is only slow, as while it saves or loads, raise `timeout` in `init_process_group`.
    examples:
      matches:
        - "[rank0]:[E ProcessGroupNCCL.cpp:563] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1) ran for 600010 milliseconds"
      misses:
        - "Traceback (most recent call last):\n  File \"train.py\", line 9, in <module>\nZeroDivisionError: division by zero\n[E ProcessGroupNCCL.cpp:563] [Rank 0] Watchdog caught collective operation timeout"

  - code: torch/tensors-do-not-fit
    kind: command
    priority: 35
    retry: after-change
    patterns:
      - 'RuntimeError: (?<error>mat1 and mat2 (?:shapes cannot|must have).+|The size of tensor a .+|Sizes of tensors must match.+|Expected all tensors to be on the same device.+|Input type .+ should be the same.*|shape \S+.* is invalid for input of size.+)'
    title: tensors do not fit together
    summary: "Two tensors differ in shape, type or device: {{clip error 230}}"
    actions:
      - "Make the model's sizes match its input's, and move both to one device and type with `.to()`."
    examples:
      matches:
        - "RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x3 and 5x2)"
      misses:
        - "RuntimeError: CUDA error: unknown error"

  - code: torch/kernel-failed
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - "CUDA error(?: \\d+ .{0,200})?: (?<error>device-side assert triggered|an illegal memory access was encountered)"
      - '\.cu:\d+: .*block: \[[\d,]+\], thread: \[[\d,]+\] (?<error>Assertion .{1,100} failed)'
    title: a GPU kernel failed
    summary: "A kernel failed on the GPU ({{error}}). An index or a class label that is out of range is the usual reason."
    actions:
      - "Run it on the CPU, or with `CUDA_LAUNCH_BLOCKING=1`, which gives the line at fault."
    examples:
      matches:
        - "RuntimeError: CUDA error: device-side assert triggered"
        - "Loss.cu:250: nll_loss_forward: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed."
      misses:
        - "RuntimeError: CUDA error: out of memory"
