lines: final
rules:
  - code: tools/gpu-out-of-memory
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'CUDA (?:error: )?out of memory(?:\. Tried to allocate (?<size>[\d.]+ \w+))?|CUDA_ERROR_OUT_OF_MEMORY|OOM when allocating tensor|CUBLAS_STATUS_ALLOC_FAILED|cudaErrorMemoryAllocation|hipErrorOutOfMemory|HIP out of memory'
    unless:
      - 'block: \[[\d,]+\], thread: \[[\d,]+\] Assertion'
    title: the GPU ran out of memory
    summary: The GPU ran out of its own memory{{#if size}} when {{size}} more was asked for{{/if}}. More memory for the job does not help.
    actions:
      - Lower the batch size or use mixed precision. To keep them, ask for a GPU with more memory.
    examples:
      matches:
        - input: "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
          facts: { size: "2.00 GiB" }
      misses:
        - "Loss.cu:250: nll_loss: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed.\nRuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"

  - code: tools/no-gpu
    kind: config
    retry: after-change
    patterns:
      - "(?<error>Found no NVIDIA driver|No CUDA GPUs are available|Torch not compiled with CUDA enabled|Attempting to deserialize object on a CUDA device|no CUDA-capable device is detected|couldn't communicate with the NVIDIA driver)"
    title: no GPU is available to the job
    summary: The program needs a GPU and found none ({{error}}).
    actions:
      - Ask for a GPU in the job's resources, on a machine with the NVIDIA driver, and pass it to the container (`--gpus all`; Apptainer's `--nv`). Use a CUDA build of the program.
    examples:
      matches:
        - "RuntimeError: No CUDA GPUs are available"
        - "AssertionError: Torch not compiled with CUDA enabled"
      misses:
        - "UserWarning: CUDA initialization: Found no NVIDIA driver on your system."

  - code: tools/cuda-mismatch
    kind: config
    retry: after-change
    patterns:
      - "(?<error>CUDA driver version is insufficient|NVIDIA driver on your system is too old|no kernel image is available for execution|Driver/library version mismatch|unsupported toolchain)"
    requires:
      - "CUDA|NVML|NVIDIA"
    identity: [error]
    title: CUDA does not fit the GPU or its driver
    summary: The program's CUDA does not fit this GPU or its driver ({{error}}).
    actions:
      - Use a build for this GPU and for the CUDA version that `nvidia-smi` shows.
      - "Operator: or update the driver, and restart the machine."
    examples:
      matches:
        - "RuntimeError: CUDA error: no kernel image is available for execution on the device"

  - code: tools/gpu-fault
    kind: node-failure
    priority: 60
    retry: yes
    patterns:
      - "(?<error>uncorrectable ECC error|GPU has fallen off the bus|GPU is lost|uncorrectable NVLink error)"
    title: the GPU failed
    summary: The machine's GPU failed ({{error}}).
    actions:
      - Run it again on another machine.
      - "Operator: drain the machine and read `nvidia-smi -q` and the Xid lines in `dmesg`."
    examples:
      matches:
        - "RuntimeError: CUDA error: uncorrectable ECC error encountered"

  - code: tools/gpu-probe
    # TensorFlow and JAX print these as they start, and go on.
    role: noise
    patterns:
      - 'Unable to register cu\w+ factory: Attempting to register|\.cc:\d+\] failed call to cuInit|TF-TRT Warning'
    examples:
      matches:
        - "E cuda_dnn.cc:9261] Unable to register cuDNN factory: Attempting to register factory for plugin cuDNN when one has already been registered"
