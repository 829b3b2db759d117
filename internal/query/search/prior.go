package search

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"example.com/fieldguide/internal/fuzzy"
	"example.com/fieldguide/internal/schema"
	"example.com/fieldguide/internal/schema/fieldpath"
)

// An occurrence's prior says how likely a reader is to mean it, before any query.
// It starts from its kind's prior and decreases with each step of its path.
const maxPrior = 63

const (
	basePrior  = 32
	guidePrior = 40

	customKindBonus  = 6
	shortNameBonus   = 3
	categoryAllBonus = 1
	namesakeBonus    = 2 // the kind's name starts that of another kind in its group, or of its project
	twinBonus        = 2 // the kind comes in both scopes, as Issuer and ClusterIssuer do
	exampleBonus     = 4
	guideBonus       = 2
	kindPageBonus    = 2
	examplePathBonus = 4
	commonFieldBonus = 2
	commonPathBonus  = 2 // for a common field and its descendants
	keywordBonus     = 16
	maxReuseBonus    = 4

	generatedKindPenalty = 4
	subgroupPenalty      = 2 // the kind's group is a subdomain of its project's main one
	alphaPenalty         = 1
	secondaryPenalty     = 4
	depthPenalty         = 3
	deepPenalty          = 2 // replaces depthPenalty below maxShallowDepth
	maxShallowDepth      = 4
	metadataPenalty      = 4 // for a field of metadata that the server sets, or that few people do
	statusPenalty        = 12
	previewPenalty       = 3
)

var statePenalties = [...]int{schema.StateCurrent: 0, schema.StateDeprecated: 18, schema.StateUnserved: 24, schema.StateRemoved: 28}

// getBuiltinKindBonus ranks the built-in kinds that people write by hand.
func getBuiltinKindBonus(kind string) int {
	switch kind {
	case "Pod", "Deployment", "Service":
		return 18
	case "Ingress", "StatefulSet", "Job", "CronJob", "PersistentVolumeClaim", "ConfigMap", "Secret":
		return 15
	case "DaemonSet", "HorizontalPodAutoscaler", "NetworkPolicy", "PodDisruptionBudget", "Role", "RoleBinding", "ServiceAccount", "StorageClass":
		return 12
	case "ClusterRole", "ClusterRoleBinding", "PersistentVolume", "Namespace", "Node", "ResourceQuota":
		return 10
	case "LimitRange", "PriorityClass", "IngressClass", "CustomResourceDefinition", "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration":
		return 6
	}
	return 0
}

// commonBuiltinFields stands in for examples of the built-in kinds: the fields of a typical manifest, each with its parent's name.
const commonBuiltinFields = `metadata.name metadata.namespace metadata.labels metadata.annotations
	spec.containers spec.initContainers spec.volumes spec.nodeSelector spec.affinity spec.tolerations spec.serviceAccountName
	spec.imagePullSecrets spec.restartPolicy spec.securityContext spec.terminationGracePeriodSeconds spec.topologySpreadConstraints
	containers.image containers.imagePullPolicy containers.command containers.args containers.env containers.envFrom containers.ports
	containers.resources containers.volumeMounts containers.livenessProbe containers.readinessProbe containers.securityContext
	resources.limits resources.requests ports.containerPort valueFrom.secretKeyRef valueFrom.configMapKeyRef
	volumeMounts.mountPath volumeMounts.readOnly volumeMounts.subPath
	volumes.configMap volumes.secret volumes.emptyDir volumes.hostPath volumes.persistentVolumeClaim
	spec.replicas spec.selector spec.strategy spec.volumeClaimTemplates spec.schedule spec.backoffLimit
	spec.type spec.ports spec.clusterIP ports.port ports.targetPort spec.rules spec.tls rules.host paths.path spec.accessModes spec.storageClassName`

var getCommonBuiltinFields = sync.OnceValue(func() map[[2]string]bool {
	fields := map[[2]string]bool{}
	for field := range strings.FieldsSeq(commonBuiltinFields) {
		fields[[2]string(strings.Split(field, "."))] = true
	}
	return fields
})

// getSegmentPenalty is the cost of a step of a path, for the names that have a conventional role.
func getSegmentPenalty(name string, depth int) int {
	switch name {
	case "spec", "forProvider":
		return 0
	case "containers":
		return depthPenalty - 1
	case "metadata":
		return depthPenalty + 1
	case "ephemeralContainers", "initProvider":
		return 2 * depthPenalty
	case "managedFields":
		return 4 * depthPenalty
	}
	if depth > maxShallowDepth {
		return deepPenalty
	}
	return depthPenalty
}

// generatedKindSuffixes end the names of kinds that controllers create and people seldom write.
var generatedKindSuffixes = []string{"Report", "Request", "Review", "Revision", "Status"}

func computeKindPriors(input Input) []int {
	guideWords := map[string]bool{}
	for _, page := range input.Pages {
		tokenizeText(page.Text, func(token string) { guideWords[token] = true })
	}
	isPresent := map[[2]string]bool{} // by group and kind; an empty kind stands for any
	for _, kind := range input.Kinds {
		isPresent[[2]string{kind.Group, kind.Kind}], isPresent[[2]string{kind.Group}] = true, true
	}
	priors := make([]int, len(input.Kinds))
	for i, kind := range input.Kinds {
		prior := basePrior + exampleBonus*toInt(kind.SearchHints.ExampleCount > 0) + guideBonus*toInt(guideWords[kind.Kind]) -
			secondaryPenalty*toInt(input.Entries[i].Secondary)
		if isBuiltinKind(kind) {
			priors[i] = prior + getBuiltinKindBonus(kind.Kind)
			continue
		}
		isGenerated := slices.ContainsFunc(generatedKindSuffixes, func(suffix string) bool { return strings.HasSuffix(kind.Kind, suffix) })
		namespaced := strings.TrimPrefix(kind.Kind, "Cluster")
		_, parentGroup, _ := strings.Cut(kind.Group, ".")
		prior += twinBonus*toInt(isPresent[[2]string{kind.Group, namespaced}] && isPresent[[2]string{kind.Group, "Cluster" + namespaced}]) -
			subgroupPenalty*toInt(parentGroup != "" && isPresent[[2]string{parentGroup}]) - alphaPenalty*toInt(strings.Contains(kind.Version, "alpha"))
		priors[i] = prior + customKindBonus + shortNameBonus*toInt(len(kind.ShortNames) > 0) +
			categoryAllBonus*toInt(slices.Contains(kind.Categories, "all")) + namesakeBonus*countNamesakes(kind, input.Kinds[i+1:]) -
			generatedKindPenalty*toInt(isGenerated) - min(len(fuzzy.SplitWords(kind.Kind))-1, 2)
	}
	return priors
}

func isBuiltinKind(kind *schema.Kind) bool {
	if kind.Format == schema.CRD || kind.Kindless {
		return false
	}
	return fieldpath.IsBuiltInGroup(kind.Group) && !strings.HasPrefix(kind.Group, "gateway.")
}

// countNamesakes counts the signs that a kind is the main one of its project: another kind's name starts with
// its name (BackupRepository), and so does the name of its project or group. following is in the order of schema.CompareIDs.
func countNamesakes(kind *schema.Kind, following []*schema.Kind) int {
	next := slices.IndexFunc(following, func(other *schema.Kind) bool { return other.Kind != kind.Kind })
	name := strings.ToLower(kind.Kind)
	return toInt(next >= 0 && following[next].Group == kind.Group && strings.HasPrefix(following[next].Kind, kind.Kind)) +
		toInt(strings.HasPrefix(strings.ToLower(kind.Project), name) || strings.HasPrefix(kind.Group, name))
}

// computeFieldPenalty is what the last step of fieldPath subtracts from the prior of a field and its descendants.
func computeFieldPenalty(fieldPath schema.FieldPath, isPreview bool) int {
	name := fieldPath.Field().Name
	penalty := getSegmentPenalty(name, len(fieldPath)-1) + previewPenalty*toInt(isPreview)
	switch fieldPath[len(fieldPath)-2].Name {
	case "status":
		penalty += statusPenalty
	case "metadata":
		penalty += metadataPenalty * toInt(!isCommonField("metadata", name))
	}
	return penalty
}

func isCommonField(parent, name string) bool {
	return getCommonBuiltinFields()[[2]string{parent, name}]
}

// isPreviewField reports whether a default installation may lack the field.
func isPreviewField(field *schema.Definition) bool {
	return field.Channel != "" || strings.Contains(field.Description, "alpha field") || strings.Contains(field.Description, "alpha-level")
}

// finishPriors adds the bonus for reuse: a field that many kinds embed, such as a container's image, is the one
// that most readers mean. The fields that every kind has by convention do not count as reused.
func (c *corpus) finishPriors() {
	lastRun := make([]int, len(c.kinds)+1) // by family
	for i, namesakes := range c.listNamesakes() {
		familyCount := 0
		for _, o := range namesakes {
			if family := c.kinds[o.kind].family + 1; lastRun[family] != i+1 && !isConventionalPath(o.path) {
				lastRun[family], familyCount = i+1, familyCount+1
			}
		}
		bonus := min(maxReuseBonus, max(0, bits.Len(uint(familyCount))-1))
		for j := range namesakes {
			o := &namesakes[j]
			prior := int8(clampPrior(int(o.prior) + bonus))
			o.prior, o.reuse = prior, prior-o.prior
		}
	}
}

func clampPrior(prior int) int { return min(max(prior, 0), maxPrior) }

func isConventionalPath(path *pathNode) bool {
	if path.parent == nil {
		return true
	}
	for path.parent != nil {
		path = path.parent
	}
	return path.name.text == "metadata" || path.name.text == "status"
}
