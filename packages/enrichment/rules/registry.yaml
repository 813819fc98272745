# Whatever a registry answers, the kind is `image`: the job never started, and the image is what to look at.
rules:
  - code: registry/not-found
    kind: image
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'manifest for (?<image>[a-z0-9][\w./:@-]*\w) not found'
      - 'No such image: (?<image>[a-z0-9][\w./:@-]*\w)'
      - '(?:resolve|unpack) (?:reference|image|ref) [\\"''‘’`]*(?<image>[a-z0-9][\w./:@-]*\w).*: not found'
      - '\bmanifest[ _]unknown|\bname[ _]unknown\b|ImageNotFoundException|Requested image not found'
      - 'Error(?: response from daemon)?: image (?<image>[a-z0-9][\w./:@-]*\w) not found'
      - 'Tag \S+ was deleted or has expired|RepositoryNotFoundException'
    except:
      - &lookup "Docker lookup failed|docker hash"
    captures: &image
      - &pulled '(?:pull(?:ing)?(?: and unpack)? image|resolve (?:reference|ref)|find image|manifest for|author of|access denied for|No such image:|docker[\\"''‘’`]* [\\"''‘’`]*pull) [\\"''‘’`]*(?<image>[a-z0-9][\w.-]*[/:][\w./:@-]*\w)'
      - &image-uri '(?:docker|oras|shub|library)://(?<image>[a-z0-9][\w./:@-]*\w)'
      - &registry-url 'https?://(?<registry>[\w.:-]+)/v2/(?:(?<repository>[\w./-]+)/(?:manifests|blobs)/)?'
      - &hosted-image '\b(?<image>(?:[\w.-]*(?:gcr\.io|pkg\.dev|azurecr\.io|quay\.io|ghcr\.io|ecr\.aws)|\d+\.dkr\.ecr\.[\w.-]+)/(?:[^v\s]|v[^12])[\w./:@-]*\w)'
    identity: [image, repository]
    title: the image does not exist
    summary: 'The image {{short (or image job.request.image repository "that the job names")}} was not found: the registry has no such name or tag.'
    actions:
      - Correct the name and tag in {{setting "image"}}, or push the image. `docker manifest inspect {{or image job.request.image "IMAGE"}}` shows whether it exists.
    examples:
      matches:
        - input: "Error response from daemon: manifest for ubuntu:99.04 not found: manifest unknown: manifest unknown"
          facts: { image: "ubuntu:99.04" }
        - input: 'failed to resolve reference "quay.io/lab/tool:2": quay.io/lab/tool:2: not found'
          facts: { image: "quay.io/lab/tool:2" }
        - "docker: Error response from daemon: unknown: Tag 1.2 was deleted or has expired. To pull, revive via time machine."
      misses:
        - Unable to find image 'ubuntu:22.04' locally

  - code: registry/denied
    kind: image
    priority: 70
    retry: after-change
    patterns:
      - 'pull access denied for (?<image>[a-z0-9][\w./:@-]*\w)'
      - 'repository (?<image>[a-z0-9][\w./:@-]*\w) not found: does not exist or no pull access'
      - 'requested access to the resource is denied|no basic auth credentials|unauthorized: (?:authentication required|incorrect username|access to the requested resource|You don''t have the needed permissions)|denied: (?:Unauthenticated request|Your authorization token has expired)|failed to authorize: failed to fetch \w+ token.*\b40[13]\b'
      - 'denied: Permission [\\"''‘’`]*(?<permission>artifactregistry\.[\w.]+)'
      - '(?:pull(?:ing)? (?:and unpack )?image|docker pull|CannotPull\w+|/v2/\S+/manifests/).*(?:\bunauthorized|\bdenied\b|403 Forbidden|not authorized to perform: (?<permission>ecr:\w+))'
    except:
      - *lookup
      - 'docker\.sock'
    captures: *image
    identity: [image, repository]
    title: the image could not be pulled
    summary: 'The registry refused to hand over {{short (or image job.request.image repository "the image")}}: {{#if permission}}the job''s identity lacks {{permission}}, or the repository does not exist{{else}}it is private and the job has no right to it, or the name is wrong{{/if}}.'
    actions:
      - Check the name in {{setting "image"}}, with its registry{{#if registry}} ({{registry}}){{/if}}; a name without one is looked up on Docker Hub.
      - "Operator: let the job's identity pull it (`roles/artifactregistry.reader` on Google, `AmazonEC2ContainerRegistryReadOnly` on AWS, `AcrPull` on Azure), or give the job the registry's credentials."
    examples:
      matches:
        - input: "Error response from daemon: pull access denied for lab/tool, repository does not exist or may require 'docker login'"
          facts: { image: lab/tool }
        - input: 'Error response from daemon: Head "https://lab.azurecr.io/v2/tool/manifests/1": unauthorized: authentication required'
          facts: { repository: tool }

  - code: registry/rate-limit
    kind: image
    priority: 75
    confidence: certain
    retry: yes
    patterns:
      - '\btoomanyrequests: |reached your (?:unauthenticated )?pull rate limit'
      - '(?:pull(?:ing)? (?:and unpack )?image|/v2/\S+/manifests/).*429 Too Many Requests'
    except:
      - *lookup
      - 'exceptions\.TooManyRequests|^TooManyRequests: 429 '
    captures: *image
    scope: site
    title: the registry's rate limit was reached
    summary: The registry refused to hand over {{short (or image job.request.image repository "the image")}} because its rate limit on pulls was reached. Machines behind one address share that limit.
    actions:
      - Copy the image to a registry in your own cloud, and name the copy in {{setting "image"}}.
      - Or give the job credentials for the registry, or run it again later.
    examples:
      matches:
        - "Error response from daemon: toomanyrequests: You have reached your pull rate limit."
      misses:
        - "google.api_core.exceptions.TooManyRequests: 429 Too many requests"

  - code: registry/wrong-architecture
    kind: image
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'no matching manifest for (?<platform>[\w/]+)|no match for platform in manifest|no image found in (?:manifest list|image index) for architecture|image operating system .{3,12} cannot be used on this platform|the image''s architecture \(\w+\) could not run'
      - '(?:\bexec (?:/\S+|user process caused)|CannotStartContainer\w*|starting container process).{0,80}exec format error'
    captures: *image
    identity: [image]
    title: the image is for another architecture
    summary: The image {{short (or image job.request.image "that the job names")}} cannot run on this machine{{#if platform}} ({{platform}}){{/if}}. It was probably built for another CPU architecture, such as arm64 on a Mac.
    actions:
      - Build it for the machine's architecture, usually `docker buildx build --platform linux/amd64`, and push it again.
      - If the architecture is right and the entry point is a script, give the script a `#!` line.
    examples:
      matches:
        - "exec /bin/bash: exec format error"
        - input: no matching manifest for linux/amd64 in the manifest list entries
          facts: { platform: linux/amd64 }

  - code: registry/old-manifest
    kind: image
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'Docker Image Format v1.{0,80}(?:disabled|removed)|manifest\.v1\+prettyjws.{0,20} is no longer supported|unsupported manifest media type|unsupported schema version 1|schema 1 image.{0,40}(?:disabled|no longer)'
    except:
      - 'will be removed in an upcoming release\. Suggest.*Pulling'
    captures: *image
    identity: [image]
    title: the image's format is not supported
    summary: The image {{short (or image job.request.image "that the job names")}} has a manifest format that this machine's container runtime does not read.
    actions:
      - "Use a newer tag, or convert the image: `skopeo copy --format v2s2 docker://OLD docker://NEW`."
    examples:
      matches:
        - "[DEPRECATION NOTICE] Docker Image Format v1 and Docker Image manifest version 2, schema 1 support is disabled by default and will be removed in an upcoming release."

  - code: registry/unreachable
    kind: image
    priority: 70
    patterns:
      - '(?:Error response from daemon|pull(?:ing)? (?:and unpack )?image|CannotPull\w+|error pulling|pinging container registry).*(?<error>i/o timeout|Client\.Timeout exceeded|TLS handshake timeout|no such host|server gave HTTP response to HTTPS client|connection refused|connection reset|network is unreachable|x509: [a-z ]+|unexpected (?:HTTP status:|status(?: code)?:?) 5\d\d|request canceled while waiting for connection|\b50[234] (?:Bad Gateway|Service Unavailable|Gateway Time-?out))'
      - 'Error response from daemon: (?:Get|Head) \W?https://\S+: (?<error>EOF)'
      - 'denied: (?<error>client with IP \S+ is not allowed access)'
    except:
      - *lookup
    requires:
      - "/v[12]/|pull|registry"
    captures: *image
    identity: [registry]
    scope: site
    title: the registry could not be reached
    summary: 'The machine could not reach {{or registry "the registry"}} to pull {{short (or image job.request.image "the image")}}: {{error}}.'
    actions:
      - If only some jobs fail, run them again.
      - "Operator: give machines without a public address a route to the registry (NAT, or a private endpoint), or copy the image to one that they can reach."
    examples:
      matches:
        - input: 'Error response from daemon: Get "https://registry-1.docker.io/v2/": net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)'
          facts: { registry: registry-1.docker.io }
        - 'Error response from daemon: Get "https://a.azurecr.io/v2/": denied: client with IP ''203.0.113.3'' is not allowed access.'

  - code: registry/invalid-name
    kind: image
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - "invalid reference format|InvalidImageName|repository name must be lowercase|couldn't parse image (?:reference|name)"
    captures: *image
    identity: [image]
    title: the image's name is not valid
    summary: The name of the image{{#if (or image job.request.image)}}, {{short (or image job.request.image)}},{{/if}} is not a valid reference.
    actions:
      - Write {{setting "image"}} as `registry/name:tag`, in lower case, with no scheme or spaces. An empty variable or a stray `docker run` option gives this too.
    examples:
      matches:
        - "docker: invalid reference format: repository name must be lowercase."

  - code: registry/pull-failed
    kind: image
    priority: 65
    patterns:
      - '(?:failed|unable) to pull (?:and unpack |docker |container |singularity |the )?image|error pulling image|pulling image: docker pull|image pull (?:request )?failed|\bErrImagePull\b|ImagePullBackOff|Back-off pulling image|failed to register layer|ErrImageNeverPull'
      - "filesystem layer verification failed"
    except:
      - *lookup
    captures: [*pulled, *image-uri, *registry-url, *hosted-image, "^(?:FATAL|ERROR): +(?<reason>.+)"]
    identity: [image]
    scope: site
    title: the image could not be pulled
    summary: >-
      The machine could not pull the image {{short (or image job.request.image repository "that the job names")}}{{#if reason}}: {{clip reason 200}}{{else}}.{{/if}}
    actions:
      - Run `docker pull {{or image job.request.image "IMAGE"}}` with the job's credentials to see the registry's answer, and check the name and tag in {{setting "image"}}.
    examples:
      matches:
        - input: Back-off pulling image "gcr.io/lab/tool:1"
          facts: { image: "gcr.io/lab/tool:1" }
        - input: "Failed to pull singularity image\nmessage:\n  INFO: Downloading\n  FATAL: the server hung up"
          says: [the server hung up]
        - "docker: filesystem layer verification failed for digest sha256:abcdef"
      misses:
        - Pulling image "gcr.io/lab/tool:1"

  - code: registry/credential-helper
    kind: image
    priority: 75
    confidence: likely
    retry: after-change
    lines: final
    patterns:
      - 'error getting credentials - err: (?:exec: \W*(?<helper>docker-credential-[\w-]+))?'
    scope: site
    title: Docker's credential helper failed
    summary: "Docker could not get a login for the registry: its credential helper {{#if helper}}{{helper}} is not installed{{else}}failed{{/if}}."
    actions:
      - "Install the helper and log in with it, or remove `credsStore` and `credHelpers` from ~/.docker/config.json."
    examples:
      matches:
        - {
            "input": 'docker: error getting credentials - err: exec: "docker-credential-ecr-login": executable file not found in $PATH, out: ``',
            "says": ["docker-credential-ecr-login"],
          }
