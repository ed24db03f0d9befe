package main

import (
	"context"
	"time"

	"vksteps/common/mip"
	"vksteps/common/plan"
	"vksteps/common/render"
	"vksteps/common/scene"
	"vksteps/common/source"
)

// survey is all that can be learnt about a scene without decoding a picture or
// calling Vulkan, so any goroutine can make one.
type survey struct {
	subject subject
	began   time.Time
	err     error // if set, there is nothing more

	stage    *render.Stage
	plan     *plan.Plan
	images   []surveyedImage // in the plan's order
	meshKeys []meshKey       // likewise
}

// One picture becomes two images if it serves as both colour and data: the
// formats differ, and so do the mips.
type imageKey struct {
	id     scene.ImageID
	recipe mip.Recipe
}

type surveyedImage struct {
	key  imageKey
	info source.Info
	err  error // this image fails alone
}

func newSurvey(subject subject, loader *source.Loader) *survey {
	s := &survey{subject: subject, began: time.Now()}
	model, err := subject.read()
	if err != nil {
		s.err = err
		return s
	}
	s.stage = render.NewStage(model)
	planner := plan.Planner{Channels: channels()}
	s.plan = planner.Build(&model.Assets, s.stage.Draws)
	s.listImages()
	s.inspectImages(loader)
	for _, id := range s.plan.Meshes {
		s.meshKeys = append(s.meshKeys, keyOfMesh(&model.Assets.Meshes[id]))
	}
	return s
}

func (s *survey) listImages() {
	assets, listed := &s.stage.Scene.Assets, map[imageKey]bool{}
	for _, id := range s.plan.Materials {
		for _, channel := range channels() {
			if key, bound := imageFor(assets, &assets.Materials[id], channel); bound && !listed[key] {
				listed[key] = true
				s.images = append(s.images, surveyedImage{key: key})
			}
		}
	}
}

func (s *survey) inspectImages(loader *source.Loader) {
	model := s.stage.Scene
	requests := make([]source.Request, len(s.images))
	for i, image := range s.images {
		requests[i] = source.Request{Image: model.Assets.Images[image.key.id], Recipe: image.key.recipe}
	}
	infos, errs := loader.InspectAll(context.Background(), requests)
	for i := range s.images {
		image := &s.images[i]
		image.info, image.err = infos[i], errs[i]
		image.info.Request = requests[i] // even a failure has a name
		model.FitTile(image.key.id, image.info.Shape.Width, image.info.Shape.Height)
	}
	s.stage.Draws = model.AppendDraws(s.stage.Draws[:0]) // with the tiles as they now are
}

// imageFor says which image a material's channel reads, if any.
func imageFor(assets *scene.Assets, m *scene.Material, channel scene.Channel) (key imageKey, bound bool) {
	if !m.Channels[channel].Bound {
		return key, false
	}
	return imageKey{assets.Textures[m.Channels[channel].Texture].Image, assets.Recipe(m, channel)}, true
}
