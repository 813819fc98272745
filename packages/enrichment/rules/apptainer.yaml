rules:
  - code: apptainer/pull-failed
    kind: image
    priority: 60
    patterns:
      - '(?:Unable to handle|While making image from oci registry:|while performing build:.*source) ?(?:(?:docker|library|oras|shub):)?(?://)?(?<image>[\w.-]+[/:][\w./:@-]*\w)?'
      - "Failed to pull (?:singularity|apptainer) image"
      - 'pyxis: failed to import docker image(?:: (?<image>\S+))?'
    except:
      - "Unable to handle [a-z]+(?: |$)|no space left|quota exceeded"
    requires:
      - "FATAL|singularity|apptainer|pyxis"
    captures:
      - '(?:docker|library|oras)://(?<image>[a-z0-9][\w./:@-]*\w)'
      - 'URL https://\S+/v2/(?<image>\S+)/manifests/'
    identity: [image]
    scope: site
    title: the image could not be pulled
    summary: The image {{short (or image job.request.image "that the job names")}} could not be pulled and converted.
    actions:
      - Check its name and tag. Pull it once on a machine with internet access (`apptainer pull`, or `enroot import`), and give the job the resulting file.
      - If the conversion fails, point `APPTAINER_TMPDIR` and `APPTAINER_CACHEDIR` at a large disk.
    examples:
      matches:
        - input: "FATAL:   Unable to handle docker://lab/tool:1 uri: failed to get checksum for docker://lab/tool:1"
          facts: { image: "lab/tool:1" }
      misses:
        - "FATAL: Unable to handle request now"

  - code: apptainer/image-unreadable
    kind: image
    priority: 70
    retry: after-change
    patterns:
      - 'could not open image (?<image>[^\s:]+)'
      - "image format not recognized|not a squashfs root filesystem|bad superblock for squashfs image|squashfs image seems to be corrupted"
    identity: [image]
    title: the image file cannot be read
    summary: The image file{{#if image}} {{short image}}{{/if}} is missing on the node, unreadable or incomplete.
    actions:
      - Check that the path is on a file system that the compute nodes mount. If a pull was interrupted, delete the file and pull it again.
    examples:
      matches:
        - input: "FATAL:   could not open image /images/tool.sif: failed to retrieve path for /images/tool.sif: lstat /images: no such file or directory"
          facts: { image: /images/tool.sif }

  - code: apptainer/bind-failed
    kind: config
    priority: 60
    retry: after-change
    patterns:
      - 'container creation failed:.*(?:mount source|destination) (?<path>\S.*?) doesn''t exist'
    title: a bind path does not exist
    summary: The container could not be created because {{short path}}, which is to be mounted, does not exist.
    actions:
      - Create {{short path}}, or take it out of `--bind` and `APPTAINER_BIND`.
    examples:
      matches:
        - input: "FATAL:   container creation failed: mount /data->/data error: while mounting /data: mount source /data doesn't exist"
          facts: { path: /data }

  - code: apptainer/no-namespaces
    kind: config
    priority: 60
    retry: after-change
    patterns:
      - 'Failed to create user namespace|user namespace (?:is )?disabled|No setuid installation found|enroot-\w+: failed to create user namespace'
    scope: site
    title: containers are not allowed on the node
    summary: The container could not start because the node does not allow unprivileged user namespaces.
    actions:
      - "Operator: allow them (`user.max_user_namespaces` above 0; on Ubuntu 24.04, an AppArmor profile), or install the setuid build."
    examples:
      matches:
        - "ERROR  : Failed to create user namespace: user namespace disabled"

  - code: apptainer/no-loop-device
    kind: node-failure
    priority: 60
    retry: yes
    patterns:
      - "failed to find loop device|no loop devices available"
    title: the node has no free loop device
    summary: The image could not be mounted because the node had no free loop device.
    actions:
      - Run it again, with fewer containers on a node at once.
      - "Operator: raise `max loop devices` or set `shared loop devices = yes` in apptainer.conf."
    examples:
      matches:
        - "FATAL:   container creation failed: failed to find loop device: could not attach image file to loop device"

  - code: apptainer/command-not-found
    kind: image
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - 'FATAL: +[\\"''‘’`]*(?<command>[^\\"]+)[\\"''‘’`]*: executable file not found'
      - 'enroot-\w+: failed to execute: (?<command>[^\s:]+)'
    identity: [command]
    title: "{{basename command}} is not in the image"
    summary: "The container could not run `{{command}}`: it is not in the image, or not on its `PATH`."
    actions:
      - Use an image that has {{basename command}}, or call it by its full path.
    examples:
      matches:
        - input: 'FATAL:   "bwa": executable file not found in $PATH'
          facts: { command: bwa }

  - code: apptainer/not-started
    kind: image
    priority: 45
    confidence: possible
    lines: final
    patterns:
      - "container creation failed: |No runscript and no /bin/sh"
    except:
      - "no space left|quota exceeded|cannot allocate"
    title: the container did not start
    summary: "Apptainer could not start the container: {{clip said 250}}"
    actions:
      - "Try `apptainer exec IMAGE true` on that node. If another image works, pull this one again; if none does, tell the operator."
    examples:
      matches:
        - "FATAL:   container creation failed: while reading a descriptor: connection reset by peer"

  - code: apptainer/harmless
    role: noise
    patterns:
      - '^WARNING: +(?:Skipping mount|Could not find any nv|underlay of|passwd file doesn''t exist|group file doesn''t exist|Bind mount)|^INFO: +(?:gocryptfs|squashfuse|fuse2fs) not found|warn rootless\{'
    examples:
      matches:
        - "WARNING: Skipping mount /etc/resolv.conf [files]: /etc/resolv.conf doesn't exist in container"
