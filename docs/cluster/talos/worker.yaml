machine:
  kubelet:
    extraArgs:
      rotate-server-certificate: "true"
