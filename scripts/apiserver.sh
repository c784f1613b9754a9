#!/usr/bin/env bash
# A throwaway kube-apiserver (with etcd) on loopback, with every API group on.
#   apiserver.sh start <minor> <state-dir>    writes <state-dir>/kubeconfig and <state-dir>/kubectl
#   apiserver.sh restart <state-dir>
#   apiserver.sh stop <state-dir>
# Needs micromamba, openssl and curl. FEATURE_GATES overrides the gates (empty: the defaults).
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/kindsmith
die() { echo "apiserver.sh: $*" >&2; exit 1; }

install() { # <cache entry> <package>...
  local dir=$cache/$1; shift
  [[ -e $dir/.complete ]] && return
  rm -rf "$dir"
  micromamba create -q -y -r "$cache/mamba" -p "$dir" --override-channels -c conda-forge "$@" >&2 ||
    die "could not install $* from conda-forge"
  touch "$dir/.complete"
}

free_ports() { # <count>: distinct ports below the ephemeral range that no socket uses
  local used; used=$(cat /proc/net/tcp /proc/net/tcp6 2>/dev/null || true)
  shuf -i 20000-32000 -n 100 | while read -r p; do
    [[ $used == *":$(printf %04X "$p") "* ]] || echo "$p"
  done | sed -n "1,$1p" | xargs
}

alive() { # <name>: the recorded pid is still the process started for this state dir
  [[ -s $state/$1.pid ]] && grep -qsaF -- "$state/" "/proc/$(<"$state/$1.pid")/cmdline"
}

spawn() { # <name> <command>...
  local name=$1; shift
  nohup "$@" </dev/null >"$state/$name.log" 2>&1 &
  echo $! >"$state/$name.pid"
  disown
}

stop() {
  for name in apiserver etcd; do
    if alive $name; then kill -KILL "$(<"$state/$name.pid")"; fi # the data is throwaway
    while alive $name; do sleep 0.1; done
    rm -f "$state/$name.pid"
  done
}

await_ready() {
  local url token
  url=$(grep -o 'https://[0-9.:]*' "$state/kubeconfig")
  token=$(cut -d, -f1 "$state/tokens.csv")
  local deadline=$((SECONDS + 90))
  until curl -fs -m 2 -o /dev/null --noproxy '*' --cacert "$state/tls.crt" \
    -H "Authorization: Bearer $token" "$url/readyz"; do
    sleep 0.3
    if ! alive apiserver || ! alive etcd || ((SECONDS > deadline)); then
      tail -n 15 "$state/apiserver.log" >&2
      die "not ready; see the logs in $state"
    fi
  done
}

restart() { # etcd keeps running, and so keeps the data
  local command
  alive apiserver || die "not running in $state"
  mapfile -d '' command <"/proc/$(<"$state/apiserver.pid")/cmdline"
  kill -KILL "$(<"$state/apiserver.pid")"
  while alive apiserver; do sleep 0.1; done
  sleep 0.5 # its port is freed a moment after its command line
  spawn apiserver "${command[@]}"
  await_ready
}

start() {
  local minor=$1 bin=$cache/$1/bin port client peer token
  [[ $minor =~ ^1\.[0-9]+$ ]] || die "not a minor version: $minor"
  if alive apiserver || alive etcd; then die "already running in $state"; fi
  install etcd etcd
  install "$minor" "kubernetes-server=$minor" "kubernetes-client=$minor"
  read -r port client peer <<<"$(free_ports 3)"

  umask 077
  rm -rf "$state/etcd-data"
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >"$state/tokens.csv"
  openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=kindsmith \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$state/tls.key" -out "$state/tls.crt" 2>/dev/null
  ln -sf "$bin/kubectl" "$state/kubectl"
  cat >"$state/kubeconfig" <<YAML
apiVersion: v1
kind: Config
current-context: kindsmith
clusters: [{name: kindsmith, cluster: {server: "https://127.0.0.1:$port", certificate-authority: tls.crt}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: kindsmith, context: {cluster: kindsmith, user: admin}}]
YAML

  trap stop EXIT
  spawn etcd "$cache/etcd/bin/etcd" --data-dir "$state/etcd-data" \
    --listen-client-urls "http://127.0.0.1:$client" --advertise-client-urls "http://127.0.0.1:$client" \
    --listen-peer-urls "http://127.0.0.1:$peer" --initial-advertise-peer-urls "http://127.0.0.1:$peer" \
    --initial-cluster "default=http://127.0.0.1:$peer"
  spawn apiserver "$bin/kube-apiserver" --etcd-servers "http://127.0.0.1:$client" \
    --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \
    --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24 \
    --tls-cert-file "$state/tls.crt" --tls-private-key-file "$state/tls.key" \
    --token-auth-file "$state/tokens.csv" --authorization-mode RBAC \
    --service-account-issuer kindsmith --service-account-key-file "$state/tls.key" \
    --service-account-signing-key-file "$state/tls.key" \
    --disable-admission-plugins ServiceAccount --allow-privileged \
    --runtime-config api/all=true --feature-gates "${FEATURE_GATES-AllAlpha=true,AllBeta=true}"

  await_ready
  trap - EXIT
}

case ${1-}:$# in
  start:3) mkdir -p "$3"; state=$(cd "$3" && pwd -P); start "$2" ;;
  restart:2 | stop:2) state=$(cd "$2" && pwd -P); "$1" ;;
  *) die "usage: start <minor> <state-dir> | restart <state-dir> | stop <state-dir>" ;;
esac
